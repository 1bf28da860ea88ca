#pragma once

#include <pybind11/pybind11.h>

namespace nerode::python {

/// Adds the class Automaton, which wraps a Dfa.
void add_automaton(pybind11::module_& module);

}  // namespace nerode::python
