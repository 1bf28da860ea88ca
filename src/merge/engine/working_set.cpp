#include "merge/engine/working_set.hpp"

#include <algorithm>

namespace nerode::merge {
namespace {

/// In inputs: about 13,000 traces of length 20.
constexpr std::size_t kFirstWorkingSet = std::size_t{1} << 18;

std::vector<std::size_t> misfit_traces(const Dfa& machine, const Sample& traces) {
  const std::vector<Label> answers = machine.outputs(traces, traces.traces());
  const auto agree = [](Label truth, Label answer) {
    return truth == answer || truth == Label::unknown;
  };
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < traces.size(); ++row) {
    if (!std::ranges::equal(traces.outputs(row),
                            outputs_of(answers, row, traces.strings(), traces.traces()), agree)) {
      rows.push_back(row);
    }
  }
  return rows;
}

}  // namespace

Learned on_working_set(const Sample& sample, const std::function<Learned(const Sample&)>& learn) {
  const std::size_t inputs = sample.strings().symbols().size();
  if (sample.traces() == Traces::none || inputs <= kFirstWorkingSet) return learn(sample);

  // Evenly spaced, since a file may be sorted.
  std::vector<std::size_t> working(1 + sample.size() * kFirstWorkingSet / inputs);
  for (std::size_t turn = 0; turn < working.size(); ++turn)
    working[turn] = turn * sample.size() / working.size();
  while (true) {
    Learned learned = learn(sample.select(working));
    const std::vector<std::size_t> misfits = misfit_traces(learned.dfa, sample);
    learned.consistent = misfits.empty();
    if (learned.consistent || learned.timed_out) return learned;
    const std::size_t added = std::min(misfits.size(), working.size());
    for (std::size_t turn = 0; turn < added; ++turn)
      working.push_back(misfits[turn * misfits.size() / added]);
    std::ranges::sort(working);
  }
}

}  // namespace nerode::merge
