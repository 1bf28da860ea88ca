#pragma once

#include <pybind11/pybind11.h>

#include <string>

namespace nerode::python {

/// A sweep file's runs as NumPy columns, by name.
pybind11::dict sweep_table(const std::string& path);

}  // namespace nerode::python
