#pragma once

#include "learn/svm/svm_trial.hpp"

namespace nerode {

/// Chooses what the options leave open for a kernel of all its DFAs, by five-fold cross-validation.
/// The strings are distinct, so none is on both sides of a fold. If the context says to stop, gives
/// the best so far.
SvmSettings validate_whole_kernels(const Sample& distinct, const SvmOptions& options,
                                   const Context& context);

}  // namespace nerode
