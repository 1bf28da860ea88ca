#include "nerode/learn/model.hpp"

#include <fmt/format.h>

#include "nerode/automata/minimise.hpp"

namespace nerode {
namespace {

std::vector<Fact> facts_of(const Dfa& dfa) {
  return {{"model", "automaton"}, {"states", std::to_string(minimise(dfa).states())}};
}

std::vector<Fact> facts_of(const Net& net) {
  return {{"model", net.order == NetOrder::first ? "first-order net" : "second-order net"},
          {"hidden", std::to_string(net.hidden)}};
}

std::vector<Fact> facts_of(const Svm& svm) {
  const auto& sizes = svm.kernel.states;
  return {{"model", "svm"},
          {"kernel",
           sizes ? fmt::format("mean of P_{}..P_{}", sizes->first, sizes->last) : "universal"},
          {"cost", fmt::format("{}", svm.cost)},
          {"support_strings", std::to_string(svm.support.size())}};
}

}  // namespace

const Alphabet& Model::alphabet() const {
  if (dfa() != nullptr) return dfa()->alphabet();
  if (const Svm* svm = std::get_if<Svm>(&classifier)) return svm->alphabet();
  return std::get<Net>(classifier).alphabet;
}

std::vector<Label> Model::classify(const Sample& sample, const Context& context) const {
  if (dfa() != nullptr) return dfa()->classify(sample);
  if (const Svm* svm = std::get_if<Svm>(&classifier)) return svm->classify(sample, context);
  return std::get<Net>(classifier).classify(sample, context);
}

std::vector<Fact> Model::describe() const {
  std::vector<Fact> all = std::visit([](const auto& model) { return facts_of(model); }, classifier);
  if (!method.empty()) all.insert(all.begin(), {"method", method});
  all.push_back({"symbols", std::to_string(alphabet().size())});
  all.insert(all.end(), facts.begin(), facts.end());
  return all;
}

}  // namespace nerode
