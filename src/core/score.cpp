#include "nerode/core/score.hpp"

#include <numeric>

namespace nerode {

Tally Confusion::of_class(Label truth) const {
  const auto row = std::span(counts_).subspan(place(truth, Label::negative), classes_ + 1);
  return {count(truth, truth), std::accumulate(row.begin(), row.end(), std::int64_t{0})};
}

double Confusion::balanced_accuracy() const {
  double sum = 0;
  double classes = 0;
  for (std::size_t number = 0; number < classes_; ++number) {
    const Tally tally = of_class(nth_label(number));
    if (tally.total == 0) continue;
    sum += tally.share();
    ++classes;
  }
  return sum / classes;
}

Score score(const Sample& test, std::span<const Label> answers, std::vector<Tally>* by_length) {
  const bool traces = test.traces() != Traces::none;
  Score all{.confusion = Confusion(traces ? 0 : test.labelling().size())};
  if (by_length != nullptr) by_length->assign(test.strings().max_length() + 1, {});
  const Label* answer = answers.data();
  for (std::size_t row = 0; row < test.size(); ++row) {
    Tally own;
    for (const Label truth : test.outputs(row)) {
      const Label given = *answer++;
      if (truth == Label::unknown) continue;
      own.add(given == truth);
      traces ? all.outputs.add(given == truth) : all.confusion.add(truth, given);
    }
    if (own.total == 0) continue;
    all.strings.add(own.right == own.total);
    if (by_length != nullptr) (*by_length)[test[row].size()].add(own.right == own.total);
  }
  return all;
}

}  // namespace nerode
