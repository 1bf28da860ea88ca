#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <vector>

#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode::python {

namespace py = pybind11;

/// A str is a string of characters, unless tokens are expected: then it is split as a line of a
/// file would be. Any other sequence is one of tokens, each a str or an int. Warns of unexpected
/// symbols.
Sample sample_of(const py::list& strings, const Expected& expected = {},
                 std::vector<Label> labels = {});

/// The reverse: each a str if all its symbols and the expected ones are single characters, or else
/// a tuple of tokens.
py::list strings_of(const Sample& sample, const Expected& expected);

py::array_t<std::int8_t> array_of(const std::vector<Label>& labels);

}  // namespace nerode::python
