#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nerode/core/sample.hpp"

namespace nerode {

struct Tally {
  std::int64_t right = 0;
  std::int64_t total = 0;

  void add(bool is_right, std::int64_t count = 1) {
    right += is_right ? count : 0;
    total += count;
  }
  /// NaN if there is nothing to count.
  [[nodiscard]] double share() const {
    return static_cast<double>(right) / static_cast<double>(total);
  }

  bool operator==(const Tally&) const = default;
};

/// How often each class got each answer.
class Confusion {
 public:
  explicit Confusion(std::size_t classes = 0)
      : classes_(classes), counts_(classes * (classes + 1)) {}

  [[nodiscard]] std::size_t classes() const { return classes_; }
  /// An unknown answer is one that is none of the classes.
  void add(Label truth, Label answer, std::int64_t count = 1) {
    counts_[place(truth, answer)] += count;
  }
  [[nodiscard]] std::int64_t count(Label truth, Label answer) const {
    return counts_[place(truth, answer)];
  }
  [[nodiscard]] Tally of_class(Label truth) const;
  /// The mean share of the classes that have strings.
  [[nodiscard]] double balanced_accuracy() const;

  bool operator==(const Confusion&) const = default;

 private:
  [[nodiscard]] std::size_t place(Label truth, Label answer) const {
    return number_of(truth) * (classes_ + 1) +
           (answer == Label::unknown ? classes_ : number_of(answer));
  }

  std::size_t classes_;
  std::vector<std::int64_t> counts_;
};

/// How answers agree with labels. What has no label does not count.
struct Score {
  Tally strings = {};                 ///< A trace is right if all its outputs are.
  Tally outputs = {};                 ///< Of traces only.
  Confusion confusion = Confusion();  ///< Of strings in classes only.

  void add_strings(Label truth, Label answer, std::int64_t count = 1) {
    strings.add(truth == answer, count);
    confusion.add(truth, answer, count);
  }

  bool operator==(const Score&) const = default;
};

/// `answers` are like the test's outputs(), and by its classes' numbers. If `by_length` is given,
/// it gets a tally for the strings of each length.
Score score(const Sample& test, std::span<const Label> answers,
            std::vector<Tally>* by_length = nullptr);

}  // namespace nerode
