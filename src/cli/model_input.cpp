#include "cli/model_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/shared_options.hpp"
#include "nerode/formats/read_sample.hpp"

namespace nerode::cli {
namespace {

void note_new_symbols(const Model& model, const Sample& sample, const Context& context) {
  const std::vector<Symbol> places = sample.alphabet().places_in(model.alphabet());
  if (std::ranges::count(places, kNoSymbol) == 0) return;
  std::size_t strings = 0;
  std::string first;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const Word word = sample[row];
    const auto found = std::ranges::find(word, kNoSymbol, [&](Symbol own) { return places[own]; });
    if (found != word.end() && strings++ == 0) {
      first = fmt::format("{}: the model has never seen the symbol '{}'", sample.where(row),
                          sample.alphabet().text(*found));
    }
  }
  if (strings == 0) return;
  const bool rejected = !std::holds_alternative<Svm>(model.classifier);
  context.note(fmt::format("{}; {} of {} strings hold a new symbol{}", first, strings,
                           sample.size(), rejected ? " and are rejected" : ""));
}

}  // namespace

Sample read_strings_for(const Model& model, const std::string& path, const Call& call) {
  ReadOptions options = reading_from(call.arguments);
  options.expected_alphabet = model.alphabet();
  Sample sample = read_sample(path, options, call.context);
  note_new_symbols(model, sample, call.context);
  return sample;
}

void print_facts(const std::vector<Fact>& facts) {
  std::string text;
  for (const Fact& fact : facts) text += fmt::format("{}: {}\n", fact.key, fact.value);
  print(text);
}

}  // namespace nerode::cli
