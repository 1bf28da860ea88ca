#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <vector>

#include "nerode/core/sample.hpp"

namespace nerode::python {

namespace py = pybind11;

/// A str is a string of characters; any other sequence is one of tokens, each a str or an int.
Sample sample_of(const py::list& strings, std::vector<Label> labels = {});

/// The reverse: each a str if every symbol is one character, or else a tuple of tokens.
py::list strings_of(const Sample& sample);

py::array_t<std::int8_t> array_of(const std::vector<Label>& labels);

}  // namespace nerode::python
