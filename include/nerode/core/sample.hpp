#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "nerode/core/alphabet.hpp"
#include "nerode/core/splitting.hpp"
#include "nerode/core/strings.hpp"

namespace nerode {

enum class Label : std::int8_t { unknown = -1, negative = 0, positive = 1 };

inline Label label_of(bool accepted) { return accepted ? Label::positive : Label::negative; }

/// Where and how a sample's strings were read. Empty for a sample made in memory.
struct Origin {
  struct Place {
    std::uint32_t file = 0;  ///< An index into `files`.
    std::uint32_t line = 0;  ///< From 1.
  };
  std::vector<std::string> files = {};
  std::vector<Place> places = {};  ///< One for each string.
  Splitting splitting = {};
};

/// Strings over an alphabet, each with a label. Repeats and contradictions are allowed.
class Sample {
 public:
  Sample() = default;
  /// No labels means all unknown. Throws InputError if the parts do not fit each other.
  Sample(Alphabet alphabet, Strings strings, std::vector<Label> labels = {}, Origin origin = {});

  [[nodiscard]] std::size_t size() const { return strings_.size(); }
  [[nodiscard]] Word operator[](std::size_t index) const { return strings_[index]; }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Strings& strings() const { return strings_; }
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] std::size_t count(Label label) const;

  /// "train.txt:12", or "string 12" for a sample made in memory.
  [[nodiscard]] std::string where(std::size_t index) const;
  [[nodiscard]] Sample select(std::span<const std::size_t> indices) const;
  /// The same strings over an alphabet that holds every symbol that they use.
  [[nodiscard]] Sample over(const Alphabet& alphabet) const;
  /// A hash of the alphabet, strings and labels; the same on every machine.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  Alphabet alphabet_;
  Strings strings_;
  std::vector<Label> labels_;
  Origin origin_;
};

}  // namespace nerode
