#pragma once

#include <string>

#include "disk/hdf5.hpp"
#include "nerode/core/labelling.hpp"
#include "nerode/core/splitting.hpp"
#include "nerode/core/strings.hpp"
#include "nerode/kernel/spec.hpp"

// What both models and Gram files hold.
namespace nerode {

/// As GROUP/symbols, cut into strings by GROUP/offsets.
void write_strings(h5::File& file, const std::string& group, const Strings& strings);
Strings read_stored_strings(const h5::File& file, const std::string& group);

Alphabet read_stored_alphabet(const h5::File& file);

/// From the attributes `states`, `estimator`, `dfas` and `alphabet_size`.
KernelSpec read_stored_kernel(const h5::File& file);

/// As the dataset `classes` and the attribute `traces`. Plain 0 and 1 need neither.
void write_labelling(h5::File& file, const Labelling& labelling);
Labelling read_stored_labelling(const h5::File& file);

/// As the attribute `symbols`, which format version 1 lacks.
void write_splitting(h5::File& file, const Splitting& splitting);
Splitting read_stored_splitting(const h5::File& file);

}  // namespace nerode
