#pragma once

#include "learn/svm/svm_trial.hpp"

namespace nerode {

/// Builds a kernel in rounds. Each draws new DFAs, keeps the few whose end states say most of what
/// the last SVM lacked, and trains again. The sample's last strings are held out, and decide on the
/// prior, the cost and the rounds. Its strings are distinct and in a random order. If the context
/// says to stop, it gives the best so far, or throws Interrupted if there is none.
SvmSettings select_dfas(const Sample& distinct, const SvmOptions& options, const Context& context);

}  // namespace nerode
