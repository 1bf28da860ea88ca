
#include <cmath>

#include "learn/model/model_kind.hpp"

namespace nerode {
namespace {

const Net& net_in(const Model& model) { return std::get<Net>(model.classifier); }

std::vector<Fact> describe_net(const Model& model) {
  const Net& net = net_in(model);
  return {{"model", net.order == NetOrder::first ? "first-order net" : "second-order net"},
          {"hidden", std::to_string(net.hidden)}};
}

std::vector<double> log_odds_of_net(const Model& model, const Sample& sample,
                                    const Context& context) {
  constexpr double kPrecision = 1e-7;  // Of an output near 1.
  std::vector<double> odds;
  for (const float output : net_in(model).outputs(sample, context))
    odds.push_back(std::log((output + kPrecision) / (1 - output + kPrecision)));
  return odds;
}

void store_net(const Model& model, h5::File& file) {
  const Net& net = net_in(model);
  file.set("order", static_cast<std::uint64_t>(net.order));
  file.set("hidden", std::uint64_t{net.hidden});
  const hsize_t hidden = net.hidden;
  file.write("net/input", net.input, {net.input.size() / hidden, hidden});
  file.write("net/recurrent", net.recurrent,
             {net.recurrent.size() / (hidden * hidden), hidden, hidden});
  file.write("net/output", net.output);
}

Model load_net(const h5::File& file, const Alphabet& alphabet, const Labelling& labelling) {
  const auto order = file.get<std::uint64_t>("order");
  if ((order != 1 && order != 2) || !labelling.binary()) file.damaged("order");
  Net net{.alphabet = alphabet,
          .order = static_cast<NetOrder>(order),
          .hidden = file.get<std::uint64_t>("hidden"),
          .input = file.read<float>("net/input"),
          .recurrent = file.read<float>("net/recurrent"),
          .output = file.read<float>("net/output"),
          .labelling = labelling};
  net.check();
  return {.classifier = std::move(net)};
}

}  // namespace

constexpr ModelKind kNetKind = {
    .name = "net",
    .needs_known_symbols = true,
    .alphabet = [](const Model& model) -> const Alphabet& { return net_in(model).alphabet; },
    .labelling = [](const Model& model) -> const Labelling& { return net_in(model).labelling; },
    .classify = [](const Model& model, const Sample& sample,
                   const Context& context) { return net_in(model).classify(sample, context); },
    .scores = log_odds_of_net,
    .describe = describe_net,
    .store = store_net,
    .load = load_net};

}  // namespace nerode
