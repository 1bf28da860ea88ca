#pragma once

#include <utility>

#include "formats/records.hpp"

namespace nerode {

/// Numbers outputs, which are places in `texts`, in their usual order. "?" is one that is not
/// known.
std::pair<Labelling, std::vector<Label>> outputs_named(const std::vector<std::string>& texts,
                                                       Traces traces, Word outputs);

/// The outputs of all rows in a row. Each row has one for each of its inputs, or each has one more;
/// otherwise this throws InputError.
std::pair<Labelling, std::vector<Label>> split_outputs(const Records& records,
                                                       const Strings& inputs);

}  // namespace nerode
