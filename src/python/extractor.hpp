#pragma once

#include <pybind11/pybind11.h>

namespace nerode::python {

/// Adds the class Extractor.
void add_extractor(pybind11::module_& module);

}  // namespace nerode::python
