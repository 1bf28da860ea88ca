#include "nerode/core/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"

namespace nerode {

Sample::Sample(Alphabet alphabet, Strings strings, std::vector<Label> labels, Origin origin)
    : alphabet_(std::move(alphabet)),
      strings_(std::move(strings)),
      labels_(std::move(labels)),
      origin_(std::move(origin)) {
  if (labels_.empty()) labels_.assign(size(), Label::unknown);
  if (labels_.size() != size()) {
    throw InputError(fmt::format("{} labels for {} strings", labels_.size(), size()));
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
  return fmt::format("{}:{}", origin_.files[place.file], place.line);
}

Sample Sample::select(std::span<const std::size_t> indices) const {
  Strings strings;
  std::vector<Label> labels;
  Origin origin{origin_.files, {}, origin_.splitting};
  for (const std::size_t index : indices) {
    strings.push_back(strings_[index]);
    labels.push_back(labels_[index]);
    if (!origin_.places.empty()) origin.places.push_back(origin_.places[index]);
  }
  return {alphabet_, std::move(strings), std::move(labels), std::move(origin)};
}

Sample Sample::over(const Alphabet& alphabet) const {
  Strings strings = strings_;
  strings.renumber(alphabet_.places_in(alphabet));
  return {alphabet, std::move(strings), labels_, origin_};
}

std::uint64_t Sample::fingerprint() const {
  std::uint64_t hash = 0;
  for (const std::string& text : alphabet_.texts()) hash = hash_text(text, hash);
  hash = hash_bytes(std::as_bytes(strings_.symbols()), hash);
  hash = hash_bytes(std::as_bytes(strings_.offsets()), hash);
  return hash_bytes(std::as_bytes(std::span(labels_)), hash);
}

}  // namespace nerode
