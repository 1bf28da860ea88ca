#include "nerode/learn/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "learn/model/model_kind.hpp"

namespace nerode {

const Alphabet& Model::alphabet() const { return kind_of(*this).alphabet(*this); }

const Labelling& Model::labelling() const { return kind_of(*this).labelling(*this); }

bool Model::needs_known_symbols() const { return kind_of(*this).needs_known_symbols; }

std::vector<Label> Model::classify(const Sample& sample, const Context& context) const {
  return kind_of(*this).classify(*this, sample, context);
}

std::vector<double> Model::scores(const Sample& sample, const Context& context) const {
  if (labelling().traces() != Traces::none)
    throw InputError("a machine of traces gives outputs, and no scores");
  return kind_of(*this).scores(*this, sample, context);
}

std::vector<Label> Model::answers_to(const Sample& test, const Context& context) const {
  if (test.traces() != Traces::none && dfa() == nullptr)
    throw InputError("only an automaton can be scored on traces");
  if (test.traces() == Traces::moore && dfa()->is_mealy()) {
    throw InputError(
        "the traces have an output before the first input, and a Mealy machine gives none");
  }
  std::vector<Label> answers =
      dfa() != nullptr ? dfa()->outputs(test, test.traces()) : classify(test, context);
  if (labelling() == test.labelling()) return answers;
  const std::vector<Label> places = labelling().places_in(test.labelling());
  if (std::ranges::count(places, Label::unknown) == std::ssize(places)) {
    throw InputError(
        fmt::format("the model's labels, such as '{}', are none of the test's, such as '{}'",
                    labelling().name(nth_label(0)), test.labelling().name(nth_label(0))));
  }
  for (Label& answer : answers) answer = translated(answer, places);
  return answers;
}

std::vector<Fact> Model::describe() const {
  std::vector<Fact> all = kind_of(*this).describe(*this);
  if (!method.empty()) all.insert(all.begin(), {"method", method});
  all.push_back({"symbols", std::to_string(alphabet().size())});
  if (!labelling().binary()) {
    all.push_back({labelling().traces() == Traces::none ? "classes" : "outputs",
                   std::to_string(labelling().size())});
  } else if (labelling() != Labelling()) {
    all.push_back({"positive_class", std::string(labelling().name(Label::positive))});
  }
  all.append_range(facts);
  if (!finished) all.push_back(unfinished());
  return all;
}

}  // namespace nerode
