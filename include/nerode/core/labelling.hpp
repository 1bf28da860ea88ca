#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerode {

/// The number of a class, or of an output. Two classes are negative and positive.
enum class Label : std::int16_t { unknown = -1, negative = 0, positive = 1 };

inline constexpr std::size_t kMaxClasses = 1000;
inline constexpr std::size_t kMaxOutputs = 32767;

inline Label label_of(bool accepted) { return accepted ? Label::positive : Label::negative; }
inline Label nth_label(std::size_t number) { return static_cast<Label>(number); }
/// The label is not unknown.
inline std::size_t number_of(Label label) { return static_cast<std::size_t>(label); }

/// What carries a label.
enum class Traces {
  none,   ///< Each string: its class.
  moore,  ///< Each prefix, the empty one included: an output.
  mealy,  ///< Each symbol: an output.
};

/// "none", "Moore" or "Mealy", and the reverse.
std::string_view name_of(Traces traces);
std::optional<Traces> traces_named(std::string_view name);

/// What the labels of a sample or a model are called, and what carries them. By default each string
/// is 0 or 1.
class Labelling {
 public:
  Labelling() = default;
  /// Throws InputError for no name, a repeated one, or more than kMaxClasses or kMaxOutputs.
  explicit Labelling(std::vector<std::string> names, Traces traces = Traces::none);

  [[nodiscard]] std::size_t size() const { return names_.empty() ? 2 : names_.size(); }
  [[nodiscard]] Traces traces() const { return traces_; }
  /// Whether each string is accepted or rejected, under any two names.
  [[nodiscard]] bool binary() const { return traces_ == Traces::none && size() == 2; }
  /// "?" for unknown.
  [[nodiscard]] std::string_view name(Label label) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// Unknown if no label has that name.
  [[nodiscard]] Label find(std::string_view text) const;
  /// For messages: "4 classes", or "Mealy traces".
  [[nodiscard]] std::string text() const;

  /// For each label, the one of that name in `other`, or unknown. Strings that are just 0 or 1
  /// match any two labels.
  [[nodiscard]] std::vector<Label> places_in(const Labelling& other) const;

  bool operator==(const Labelling&) const = default;

 private:
  std::vector<std::string> names_;  ///< Empty for 0 and 1, which then cost no allocation.
  Traces traces_ = Traces::none;
};

/// By the result of Labelling::places_in.
inline Label translated(Label label, const std::vector<Label>& places) {
  return label == Label::unknown ? label : places[number_of(label)];
}

}  // namespace nerode
