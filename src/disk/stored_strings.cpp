#include "disk/stored_strings.hpp"

#include <algorithm>

namespace nerode {

void write_strings(h5::File& file, const std::string& group, const Strings& strings) {
  file.write(group + "/symbols", strings.symbols());
  file.write(group + "/offsets", strings.offsets());
}

Strings read_stored_strings(const h5::File& file, const std::string& group) {
  const auto symbols = file.read<Symbol>(group + "/symbols");
  const auto offsets = file.read<std::size_t>(group + "/offsets");
  if (offsets.empty() || !std::ranges::is_sorted(offsets) || offsets.back() != symbols.size()) {
    file.damaged(group + "/offsets");
  }
  Strings strings;
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    strings.push_back(Word(symbols).subspan(offsets[i - 1], offsets[i] - offsets[i - 1]));
  }
  return strings;
}

Alphabet read_stored_alphabet(const h5::File& file) {
  const std::vector<std::string> texts = file.read_texts("alphabet");
  Alphabet alphabet(texts);
  if (alphabet.texts() != texts) file.damaged("alphabet");
  return alphabet;
}

KernelSpec read_stored_kernel(const h5::File& file) {
  KernelSpec spec{.estimator = estimator_named(file.get<std::string>("estimator"))};
  const auto states = file.get<std::string>("states");
  if (states != "universal") spec.states = StateRange::parse(states);
  if (const auto dfas = file.get<std::uint64_t>("dfas")) spec.dfas = dfas;
  if (const auto size = file.get<std::uint64_t>("alphabet_size")) spec.alphabet_size = size;
  if (std::ranges::contains(file.attributes(), "prior", &h5::Attribute::name))
    spec.prior = prior_named(file.get<std::string>("prior"));
  return spec;
}

void write_labelling(h5::File& file, const Labelling& labelling) {
  if (labelling == Labelling()) return;
  file.write_texts("classes", labelling.names());
  file.set("traces", std::string(name_of(labelling.traces())));
}

Labelling read_stored_labelling(const h5::File& file) {
  if (!file.has("classes")) return {};
  const auto traces = traces_named(file.get<std::string>("traces"));
  if (!traces) file.damaged("traces");
  return Labelling(file.read_texts("classes"), *traces);
}

void write_splitting(h5::File& file, const Splitting& splitting) {
  file.set("symbols", splitting.text());
}

Splitting read_stored_splitting(const h5::File& file) {
  return file.format_version() > 1 ? Splitting::parse(file.get<std::string>("symbols"))
                                   : Splitting();
}

}  // namespace nerode
