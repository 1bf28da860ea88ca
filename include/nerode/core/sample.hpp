#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "nerode/core/alphabet.hpp"
#include "nerode/core/labelling.hpp"
#include "nerode/core/splitting.hpp"
#include "nerode/core/strings.hpp"

namespace nerode {

/// Where and how a sample's strings were read. Empty for a sample made in memory.
struct Origin {
  struct Place {
    std::uint32_t file = 0;  ///< An index into `files`.
    std::uint32_t line = 0;  ///< From 1. With no file, the string's number in the whole sample.
  };
  std::vector<std::string> files = {};
  std::vector<Place> places = {};  ///< One for each string.
  Splitting splitting = {};
};

/// Where the labels of a string begin, when those of all strings stand in a row.
inline std::size_t first_output(std::size_t index, const Strings& strings, Traces traces) {
  return (traces == Traces::none ? 0 : strings.offsets()[index]) +
         (traces == Traces::mealy ? 0 : index);
}

inline std::span<const Label> outputs_of(std::span<const Label> all, std::size_t index,
                                         const Strings& strings, Traces traces) {
  const std::size_t first = first_output(index, strings, traces);
  return all.subspan(first, first_output(index + 1, strings, traces) - first);
}

/// Strings over an alphabet, each with a label, or traces with their outputs. Repeats and
/// contradictions are allowed.
class Sample {
 public:
  Sample() = default;
  /// No labels means all unknown. For traces, `labels` holds all their outputs in a row. Throws
  /// InputError if the parts do not fit each other.
  Sample(Alphabet alphabet, Strings strings, std::vector<Label> labels = {}, Origin origin = {},
         Labelling labelling = {});

  [[nodiscard]] std::size_t size() const { return strings_.size(); }
  [[nodiscard]] Word operator[](std::size_t index) const { return strings_[index]; }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const Strings& strings() const { return strings_; }
  /// One for each string. That of a trace is its last output.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] const Labelling& labelling() const { return labelling_; }
  [[nodiscard]] Traces traces() const { return labelling_.traces(); }
  /// All labels as the constructor took them, and those of one string.
  [[nodiscard]] const std::vector<Label>& outputs() const {
    return traces() == Traces::none ? labels_ : outputs_;
  }
  [[nodiscard]] std::span<const Label> outputs(std::size_t index) const {
    return outputs_of(outputs(), index, strings_, traces());
  }
  /// How many times a string counts in votes: 1 unless it was weighed.
  [[nodiscard]] double weight(std::size_t index) const {
    return weights_.empty() ? 1 : weights_[index];
  }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] std::size_t count(Label label) const;

  /// Throws InputError unless there is a finite weight of 0 or more for each string.
  void weigh(std::vector<double> weights);

  /// "train.txt:12", or "string 12" for a sample made in memory.
  [[nodiscard]] std::string where(std::size_t index) const;
  [[nodiscard]] Sample select(std::span<const std::size_t> indices) const;
  /// The same strings over an alphabet that holds every symbol that they use.
  [[nodiscard]] Sample over(const Alphabet& alphabet) const;
  /// A hash of the alphabet, strings, labels and weights; the same on every machine.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  Alphabet alphabet_;
  Strings strings_;
  std::vector<Label> labels_;
  Origin origin_;
  Labelling labelling_;
  std::vector<Label> outputs_;
  std::vector<double> weights_;
};

}  // namespace nerode
