#include "nerode/core/labelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "nerode/core/error.hpp"

namespace nerode {
namespace {

constexpr std::array<std::string_view, 3> kTracesNames = {"none", "Moore", "Mealy"};

}  // namespace

std::string_view name_of(Traces traces) {
  return kTracesNames.at(static_cast<std::size_t>(traces));
}

std::optional<Traces> traces_named(std::string_view name) {
  const auto* found = std::ranges::find(kTracesNames, name);
  if (found == kTracesNames.end()) return std::nullopt;
  return static_cast<Traces>(found - kTracesNames.begin());
}

Labelling::Labelling(std::vector<std::string> names, Traces traces)
    : names_(std::move(names)), traces_(traces) {
  const bool classes = traces == Traces::none;
  const std::size_t most = classes ? kMaxClasses : kMaxOutputs;
  if (names_.empty() || names_.size() > most) {
    throw InputError(fmt::format("{} different {}; there may be 1 to {}", names_.size(),
                                 classes ? "classes" : "outputs", most));
  }
  if (std::set<std::string_view>(names_.begin(), names_.end()).size() < names_.size()) {
    throw InputError("two labels have one name");
  }
  if (names_ == Labelling().names()) names_.clear();
}

std::string_view Labelling::name(Label label) const {
  if (label == Label::unknown) return "?";
  if (names_.empty()) return label == Label::positive ? "1" : "0";
  return names_[number_of(label)];
}

std::vector<std::string> Labelling::names() const {
  return names_.empty() ? std::vector<std::string>{"0", "1"} : names_;
}

Label Labelling::find(std::string_view text) const {
  for (std::size_t number = 0; number < size(); ++number) {
    if (name(nth_label(number)) == text) return nth_label(number);
  }
  return Label::unknown;
}

std::string Labelling::text() const {
  if (traces_ != Traces::none) return fmt::format("{} traces", name_of(traces_));
  return fmt::format("{} class{}", size(), size() == 1 ? "" : "es");
}

std::vector<Label> Labelling::places_in(const Labelling& other) const {
  if (size() == 2 && other.size() == 2 && (*this == Labelling() || other == Labelling())) {
    return {Label::negative, Label::positive};
  }
  std::unordered_map<std::string_view, Label> by_name;
  for (std::size_t number = 0; number < other.size(); ++number) {
    by_name[other.name(nth_label(number))] = nth_label(number);
  }
  std::vector<Label> places(size());
  for (std::size_t number = 0; number < size(); ++number) {
    const auto found = by_name.find(name(nth_label(number)));
    places[number] = found == by_name.end() ? Label::unknown : found->second;
  }
  return places;
}

}  // namespace nerode
