#include "nerode/store/model_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "disk/hdf5.hpp"
#include "disk/stored_strings.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "store/output_file.hpp"

namespace nerode {
namespace {

enum class ModelFormat { dot, att, hdf5 };

ModelFormat model_format(const std::string& path, bool automaton) {
  if (path == kStandardOutput && !automaton)
    throw InputError("-o -: only an automaton can go to standard output");
  const std::string ending =
      path == kStandardOutput ? ".dot" : std::filesystem::path(path).extension();
  if (ending == ".h5" || ending == ".hdf5") return ModelFormat::hdf5;
  if (ending != ".dot" && ending != ".gv" && ending != ".att") {
    throw InputError(
        fmt::format("{}: a model's name ends in .dot or .att for an automaton, or in .h5", path));
  }
  if (!automaton) {
    throw InputError(
        fmt::format("{}: this method's model is no automaton, so its name must end in .h5", path));
  }
  return ending == ".att" ? ModelFormat::att : ModelFormat::dot;
}

void write_classifier(h5::File& file, const Dfa& dfa) {
  std::vector<std::int32_t> next;
  std::vector<std::uint8_t> accepting;
  for (State state = 0; state < dfa.states(); ++state) {
    accepting.push_back(dfa.accepting(state) ? 1 : 0);
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      next.push_back(static_cast<std::int32_t>(dfa.next(state, symbol)));
    }
  }
  file.set("classifier", "dfa");
  file.write("dfa/next", next, {dfa.states(), dfa.symbols()});
  file.write("dfa/accepting", accepting);
}

Dfa read_stored_dfa(const h5::File& file, const Alphabet& alphabet) {
  const auto accepting = file.read<std::uint8_t>("dfa/accepting");
  const auto next = file.read<std::int32_t>("dfa/next");
  if (accepting.empty() || next.size() != accepting.size() * alphabet.size())
    file.damaged("dfa/next");
  Dfa dfa(alphabet, accepting.size());
  for (State state = 0; state < dfa.states(); ++state) {
    dfa.set_accepting(state, accepting[state] != 0);
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const auto target = static_cast<State>(next[state * dfa.symbols() + symbol]);
      if (target != kNoState && target >= dfa.states()) file.damaged("dfa/next");
      dfa.set_next(state, symbol, target);
    }
  }
  return dfa;
}

void write_classifier(h5::File& file, const Net& net) {
  file.set("classifier", "net");
  file.set("order", static_cast<std::uint64_t>(net.order));
  file.set("hidden", std::uint64_t{net.hidden});
  const hsize_t hidden = net.hidden;
  file.write("net/input", net.input, {net.input.size() / hidden, hidden});
  file.write("net/recurrent", net.recurrent,
             {net.recurrent.size() / (hidden * hidden), hidden, hidden});
  file.write("net/output", net.output);
}

Net read_stored_net(const h5::File& file, const Alphabet& alphabet) {
  const auto order = file.get<std::uint64_t>("order");
  if (order != 1 && order != 2) file.damaged("order");
  return {.alphabet = alphabet,
          .order = static_cast<NetOrder>(order),
          .hidden = file.get<std::uint64_t>("hidden"),
          .input = file.read<float>("net/input"),
          .recurrent = file.read<float>("net/recurrent"),
          .output = file.read<float>("net/output")};
}

void write_classifier(h5::File& file, const Svm& svm) {
  const KernelSpec& kernel = svm.kernel;
  file.set("classifier", "svm");
  file.set("states", kernel.states
                         ? fmt::format("{}..{}", kernel.states->first, kernel.states->last)
                         : "universal");
  file.set("estimator", std::string(name_of(kernel.estimator)));
  file.set("dfas", kernel.dfas_per_size());
  file.set("alphabet_size", std::uint64_t{kernel.alphabet_size.value_or(0)});
  file.set("seed", svm.seed);
  file.set("cost", svm.cost);
  file.set("bias", svm.bias);
  write_strings(file, "svm", svm.support.strings());
  file.write("svm/weights", svm.weights);
}

Svm read_stored_svm(const h5::File& file, const Alphabet& alphabet) {
  Svm svm{.seed = file.get<std::uint64_t>("seed"),
          .cost = file.get<double>("cost"),
          .weights = file.read<double>("svm/weights"),
          .bias = file.get<double>("bias")};
  svm.kernel = read_stored_kernel(file);
  std::vector<Label> labels;
  labels.reserve(svm.weights.size());
  for (const double weight : svm.weights) labels.push_back(label_of(weight > 0));
  svm.support = Sample(alphabet, read_stored_strings(file, "svm"), std::move(labels));
  return svm;
}

void write_model_file(const Model& model, const std::string& path) {
  h5::File file = h5::File::create(path, "model");
  file.set("method", model.method);
  std::string description;
  for (const Fact& fact : model.describe())
    description += fmt::format("{}: {}\n", fact.key, fact.value);
  file.set("description", description);
  write_splitting(file, model.splitting);
  file.write_texts("alphabet", model.alphabet().texts());
  std::vector<std::string> keys;
  std::vector<std::string> values;
  for (const Fact& fact : model.facts) {
    keys.push_back(fact.key);
    values.push_back(fact.value);
  }
  file.write_texts("facts/keys", keys);
  file.write_texts("facts/values", values);
  std::visit([&](const auto& classifier) { write_classifier(file, classifier); }, model.classifier);
  file.reserve_checksum();
  file.close_and_seal();
}

Model read_model_file(const h5::File& file) {
  const Alphabet alphabet = read_stored_alphabet(file);
  Model model{.method = file.get<std::string>("method"), .splitting = read_stored_splitting(file)};
  const auto classifier = file.get<std::string>("classifier");
  if (classifier == "dfa") {
    model.classifier = read_stored_dfa(file, alphabet);
  } else if (classifier == "net") {
    model.classifier.emplace<Net>(read_stored_net(file, alphabet)).check();
  } else if (classifier == "svm") {
    model.classifier.emplace<Svm>(read_stored_svm(file, alphabet)).check();
  } else {
    file.damaged("classifier");
  }
  const std::vector<std::string> keys = file.read_texts("facts/keys");
  const std::vector<std::string> values = file.read_texts("facts/values");
  if (keys.size() != values.size()) file.damaged("facts");
  for (std::size_t i = 0; i < keys.size(); ++i) model.facts.push_back({keys[i], values[i]});
  return model;
}

}  // namespace

void check_model_format(const std::string& path, const Method& method, const Alphabet& alphabet) {
  if (model_format(path, method.guarantees.automaton) == ModelFormat::att) {
    att_text(Dfa().completed(alphabet));
  }
}

void save_model(const Model& model, const std::string& path, bool overwrite) {
  const ModelFormat format = model_format(path, model.dfa() != nullptr);
  if (format == ModelFormat::dot)
    return write_output(path, dot_text(*model.dfa(), model.splitting), overwrite);
  OutputFile output(path, overwrite);
  if (format == ModelFormat::hdf5) {
    write_model_file(model, output.temporary());
  } else {
    const std::string text = att_text(*model.dfa());
    output.file().write(std::as_bytes(std::span(text)));
    // The table goes with its automaton: where that may be written, so may the table.
    write_output_like(path, path + ".syms", att_symbol_table(model.alphabet()));
  }
  output.commit();
}

Expected expected_by(const Model& model) {
  Expected expected;
  expected.alphabet = model.alphabet();
  expected.splitting = model.splitting;
  expected.owner = "the model";
  expected.rejects_new_symbols = !std::holds_alternative<Svm>(model.classifier);
  return expected;
}

Model load_model(const std::string& path, const Context& context) {
  if (!h5::is_hdf5(path)) {
    AutomatonFile automaton = read_automaton_file(path, context);
    return {.classifier = std::move(automaton.dfa), .splitting = automaton.splitting};
  }
  const h5::File file = h5::File::open(path);
  file.expect_kind("model");
  try {
    return read_model_file(file);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(path)) throw;
    throw InputError(fmt::format("{} is damaged: {}", path, error.what()));
  }
}

}  // namespace nerode
