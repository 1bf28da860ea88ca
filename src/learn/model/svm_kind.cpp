#include <fmt/format.h>

#include "disk/stored_strings.hpp"
#include "learn/model/model_kind.hpp"

namespace nerode {
namespace {

const Svm& svm_in(const Model& model) { return std::get<Svm>(model.classifier); }

std::vector<Fact> describe_svm(const Model& model) {
  const Svm& svm = svm_in(model);
  const auto& sizes = svm.kernel.states;
  return {{"model", "svm"},
          {"kernel",
           sizes ? fmt::format("mean of P_{}..P_{}", sizes->first, sizes->last) : "universal"},
          {"prior", std::string(name_of(svm.kernel.prior))},
          {"chosen_dfas", svm.chosen.empty() ? "all" : std::to_string(svm.chosen.size())},
          {"cost", fmt::format("{}", svm.cost)},
          {"support_strings", std::to_string(svm.support.size())}};
}

void store_svm(const Model& model, h5::File& file) {
  const Svm& svm = svm_in(model);
  const KernelSpec& kernel = svm.kernel;
  file.set("states", kernel.states
                         ? fmt::format("{}..{}", kernel.states->first, kernel.states->last)
                         : "universal");
  file.set("prior", std::string(name_of(kernel.prior)));
  file.set("estimator", std::string(name_of(kernel.estimator)));
  file.set("dfas", kernel.dfas_per_size());
  file.set("alphabet_size", std::uint64_t{kernel.alphabet_size.value_or(0)});
  file.set("seed", svm.seed);
  file.set("cost", svm.cost);
  write_strings(file, "svm", svm.support.strings());
  std::vector<std::uint64_t> chosen;
  for (const DfaId& dfa : svm.chosen) chosen.append_range(std::array{dfa.states, dfa.number});
  if (!chosen.empty()) file.write("svm/chosen", chosen, {svm.chosen.size(), 2});
  if (svm.biases.size() == 1) {
    file.set("bias", svm.biases[0]);
    file.write("svm/weights", svm.weights);
  } else {
    file.write("svm/biases", svm.biases);
    file.write("svm/labels", svm.support.labels());
    file.write("svm/weights", svm.weights, {svm.support.size(), svm.biases.size()});
  }
}

Model load_svm(const h5::File& file, const Alphabet& alphabet, const Labelling& labelling) {
  const std::size_t planes = planes_for(labelling);
  Svm svm{.kernel = read_stored_kernel(file),
          .seed = file.get<std::uint64_t>("seed"),
          .cost = file.get<double>("cost"),
          .weights = file.read<double>("svm/weights"),
          .biases = planes == 1 ? std::vector{file.get<double>("bias")}
                                : file.read<double>("svm/biases")};
  if (file.has("svm/chosen")) {
    const auto pairs = file.read<std::uint64_t>("svm/chosen");
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2)
      svm.chosen.push_back({pairs[i], pairs[i + 1]});
  }
  std::vector<Label> labels;
  if (planes == 1) {
    for (const double weight : svm.weights) labels.push_back(label_of(weight > 0));
  } else {
    labels = file.read<Label>("svm/labels");
  }
  svm.support =
      Sample(alphabet, read_stored_strings(file, "svm"), std::move(labels), {}, labelling);
  svm.check();
  return {.classifier = std::move(svm)};
}

}  // namespace

constexpr ModelKind kSvmKind = {
    .name = "svm",
    .needs_known_symbols = false,
    .alphabet = [](const Model& model) -> const Alphabet& { return svm_in(model).alphabet(); },
    .labelling = [](const Model& model) -> const Labelling& { return svm_in(model).labelling(); },
    .classify = [](const Model& model, const Sample& sample,
                   const Context& context) { return svm_in(model).classify(sample, context); },
    .scores = [](const Model& model, const Sample& sample,
                 const Context& context) { return svm_in(model).decision_values(sample, context); },
    .describe = describe_svm,
    .store = store_svm,
    .load = load_svm};

}  // namespace nerode
