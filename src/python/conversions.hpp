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
                 std::vector<Label> labels = {}, Labelling labelling = {});

/// Traces, each with one output for each input, or each with one more. A str of outputs holds
/// tokens between spaces or, if it has none and that fits, characters.
Sample traces_of(const py::list& inputs, const py::list& outputs);

/// The reverse: each a str if all its symbols and the expected ones are single characters, or else
/// a tuple of tokens.
py::list strings_of(const Sample& sample, const Expected& expected);

py::array_t<std::int16_t> array_of(std::span<const Label> labels);

/// A list of names for each string, with None for an unknown one.
py::list output_lists(std::span<const Label> outputs, const Strings& strings,
                      const Labelling& labelling, Traces traces);

}  // namespace nerode::python
