#include "nerode/core/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

Sample::Sample(Alphabet alphabet, Strings strings, std::vector<Label> labels, Origin origin,
               Labelling labelling)
    : alphabet_(std::move(alphabet)),
      strings_(std::move(strings)),
      labels_(std::move(labels)),
      origin_(std::move(origin)),
      labelling_(std::move(labelling)) {
  const std::size_t needed = first_output(size(), strings_, traces());
  if (labels_.empty()) labels_.assign(needed, Label::unknown);
  if (labels_.size() != needed) {
    throw InputError(fmt::format("{} labels for {} {}", labels_.size(), needed,
                                 traces() == Traces::none ? "strings" : "steps"));
  }
  std::uint16_t highest_label = 0;
  for (const Label label : labels_) {
    highest_label = std::max(highest_label, static_cast<std::uint16_t>(number_of(label) + 1));
  }
  if (highest_label > labelling_.size()) throw InputError("a label is that of no class");
  if (traces() != Traces::none) {
    outputs_ = std::exchange(labels_, std::vector(size(), Label::unknown));
    for (std::size_t index = 0; index < size(); ++index) {
      if (!outputs(index).empty()) labels_[index] = outputs(index).back();
    }
  }
  if (!origin_.places.empty() && origin_.places.size() != size()) {
    throw InputError(fmt::format("{} line numbers for {} strings", origin_.places.size(), size()));
  }
  Symbol highest = 0;
  for (const Symbol symbol : strings_.symbols()) highest = std::max(highest, symbol);
  if (!strings_.symbols().empty() && highest >= alphabet_.size()) {
    throw InputError("a string holds a symbol that is not in the alphabet");
  }
}

std::size_t Sample::count(Label label) const { return std::ranges::count(labels_, label); }

std::string Sample::where(std::size_t index) const {
  if (origin_.places.empty()) return fmt::format("string {}", index + 1);
  const Origin::Place place = origin_.places[index];
  if (origin_.files.empty()) return fmt::format("string {}", place.line);
  return fmt::format("{}:{}", origin_.files[place.file], place.line);
}

void Sample::weigh(std::vector<double> weights) {
  const auto is_weight = [](double weight) { return weight >= 0 && std::isfinite(weight); };
  if (weights.size() != size() || !std::ranges::all_of(weights, is_weight)) {
    throw InputError("each string needs a finite weight of 0 or more");
  }
  weights_ = std::move(weights);
}

Sample Sample::select(std::span<const std::size_t> indices) const {
  Strings strings;
  std::vector<Label> labels;
  std::vector<double> weights;
  Origin origin{origin_.files, {}, origin_.splitting};
  for (const std::size_t index : indices) {
    strings.push_back(strings_[index]);
    for (const Label label : outputs(index)) labels.push_back(label);
    if (!weights_.empty()) weights.push_back(weights_[index]);
    origin.places.push_back(origin_.places.empty()
                                ? Origin::Place{0, static_cast<std::uint32_t>(index + 1)}
                                : origin_.places[index]);
  }
  Sample selected(alphabet_, std::move(strings), std::move(labels), std::move(origin), labelling_);
  selected.weights_ = std::move(weights);
  return selected;
}

Sample Sample::over(const Alphabet& alphabet) const {
  Strings strings = strings_;
  strings.renumber(alphabet_.places_in(alphabet));
  Sample renumbered(alphabet, std::move(strings), outputs(), origin_, labelling_);
  renumbered.weights_ = weights_;
  return renumbered;
}

std::uint64_t Sample::fingerprint() const {
  std::uint64_t hash = 0;
  for (const std::string& text : alphabet_.texts()) hash = hash_text(text, hash);
  hash = hash_bytes(std::as_bytes(strings_.symbols()), hash);
  hash = hash_bytes(std::as_bytes(strings_.offsets()), hash);
  if (!weights_.empty()) hash = hash_bytes(std::as_bytes(std::span(weights_)), hash);
  if (labelling_ == Labelling()) {  // A byte each, as in the hashes that stored files hold.
    std::vector<std::byte> bytes(size());
    std::ranges::transform(labels_, bytes.begin(),
                           [](Label label) { return static_cast<std::byte>(label); });
    return hash_bytes(bytes, hash);
  }
  for (const std::string& name : labelling_.names()) hash = hash_text(name, hash);
  return hash_bytes(std::as_bytes(std::span(outputs())), hash);
}

}  // namespace nerode
