#pragma once

#include <functional>

#include "cluster/job.hpp"
#include "cluster/ranks.hpp"

namespace nerode {

struct Progress {
  std::size_t units_done = 0;
  std::size_t units = 0;
  double share_done = 0;    ///< By cost, earlier launches included.
  double seconds_left = 0;  ///< NaN until this launch has finished a unit.
};

using ShowProgress = std::function<void(const Progress&)>;

/// Collective. Runs a job's unfinished units, costliest first, on context.threads threads of every
/// rank, and commits them as they finish. `show` is called on the root a few times a second.
///
/// A stop request or an error on any rank ends the job on all, once finished units are committed.
/// Then every rank throws, now or from its next collective call: Interrupted for a stop request.
void run_job(Job& job, Ranks& ranks, const Context& context, const ShowProgress& show);

}  // namespace nerode
