#include "nerode/merge/counts.hpp"

#include "merge/counts/count_search.hpp"
#include "merge/counts/noisy_labels.hpp"
#include "merge/counts/short_first.hpp"
#include "merge/counts/walk_likelihood.hpp"
#include "nerode/core/classes.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/merge/edsm.hpp"

namespace nerode {

std::unique_ptr<Search> noisy_search(const Sample& sample, const PosteriorOptions& options,
                                     const Context& context) {
  require_classes(sample, "noisy");
  if (sample.labelling().size() <= 2)
    return std::make_unique<merge::CountSearch<merge::NoisyLabels>>(sample, options, context);
  return std::make_unique<merge::CountSearch<merge::NoisyClasses>>(sample, options, context);
}

std::unique_ptr<Search> walk_search(const Sample& sample, const Sample& repeated,
                                    const PosteriorOptions& options, const Context& context) {
  PosteriorOptions own = options;
  if (!all_positive(sample)) own.max_states.reset();  // A forced merge could join two labels.
  using ShortFirst = merge::ShortFirst<merge::WalkLikelihood>;
  if (sample.strings().symbols().size() >= ShortFirst::kFewestSymbols && !all_positive(sample))
    return std::make_unique<ShortFirst>(sample, repeated, own, context);
  return std::make_unique<merge::CountSearch<merge::WalkLikelihood>>(sample, own, context);
}

Learned noisy(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  Learned learned =
      search_alone(*noisy_search(sample, options, context), sample, options, context).value();
  if (learned.timed_out) return learned;
  return {noisy_consensus(learned.dfa, sample, options, context),
          anyone(context.team, context.should_stop())};
}

Learned walks(const Sample& sample, const PosteriorOptions& options, const Context& context) {
  require_classes(sample, "walks");
  const bool positive = all_positive(sample);
  const std::optional<Sample> distinct = positive ? std::nullopt : without_repeats(sample);
  if (!positive && !distinct) refuse_contradictions(sample, {});
  const auto search = walk_search(distinct ? *distinct : sample, sample, options, context);
  if (auto learned = search_alone(*search, sample, options, context)) return std::move(*learned);
  return edsm(sample, without_team(context));
}

}  // namespace nerode
