#include "nerode/learn/model.hpp"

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

}  // namespace

const Alphabet& Model::alphabet() const {
  if (dfa() != nullptr) return dfa()->alphabet();
  return std::get<Net>(classifier).alphabet;
}

std::vector<Label> Model::classify(const Sample& sample, const Context& context) const {
  if (dfa() != nullptr) return dfa()->classify(sample);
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
