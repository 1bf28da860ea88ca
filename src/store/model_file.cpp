#include "nerode/store/model_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "disk/hdf5.hpp"
#include "disk/stored_strings.hpp"
#include "learn/model/model_kind.hpp"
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

void write_model_file(const Model& model, const std::string& path) {
  h5::File file = h5::File::create(path, "model");
  file.set("method", model.method);
  std::string description;
  for (const Fact& fact : model.describe())
    description += fmt::format("{}: {}\n", fact.key, fact.value);
  file.set("description", description);
  write_splitting(file, model.splitting);
  file.write_texts("alphabet", model.alphabet().texts());
  write_labelling(file, model.labelling());
  std::vector<Fact> facts = model.facts;
  if (!model.finished) facts.push_back(Model::unfinished());
  std::vector<std::string> keys;
  std::vector<std::string> values;
  for (const Fact& fact : facts) {
    keys.push_back(fact.key);
    values.push_back(fact.value);
  }
  file.write_texts("facts/keys", keys);
  file.write_texts("facts/values", values);
  file.set("classifier", std::string(kind_of(model).name));
  kind_of(model).store(model, file);
  file.reserve_checksum();
  file.close_and_seal();
}

Model read_model_file(const h5::File& file) {
  const auto* const kind =
      std::ranges::find(kModelKinds, file.get<std::string>("classifier"), &ModelKind::name);
  if (kind == kModelKinds.end()) file.damaged("classifier");
  Model model = (*kind)->load(file, read_stored_alphabet(file), read_stored_labelling(file));
  model.method = file.get<std::string>("method");
  model.splitting = read_stored_splitting(file);
  const std::vector<std::string> keys = file.read_texts("facts/keys");
  const std::vector<std::string> values = file.read_texts("facts/values");
  if (keys.size() != values.size()) file.damaged("facts");
  for (std::size_t i = 0; i < keys.size(); ++i) model.facts.push_back({keys[i], values[i]});
  model.finished = std::erase(model.facts, Model::unfinished()) == 0;
  return model;
}

}  // namespace

void check_model_format(const std::string& path, const Method& method, const Sample& sample) {
  if (model_format(path, method.guarantees.automaton) == ModelFormat::att) {
    att_text(Dfa({}, 1, sample.labelling()).completed(sample.alphabet()));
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
  expected.rejects_new_symbols = model.needs_known_symbols();
  expected.labelling = model.labelling();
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
