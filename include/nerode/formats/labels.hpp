#pragma once

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Where a string has several labels, keeps the rows of the commonest; a tie keeps none.
Sample majority_vote(const Sample& sample, const Context& context = {});

/// Throws InputError if a string has another label.
Sample as_all_positive(const Sample& sample);

/// The labelled strings, with a note if that leaves any out. Throws InputError if there are none.
Sample labelled_strings(Sample sample, const Context& context = {});

/// The same, and throws InputError if they are all of one class.
Sample training_strings(Sample sample, const Context& context = {});

}  // namespace nerode
