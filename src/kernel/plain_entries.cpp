#include "kernel/plain_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <ranges>

#include "core/parallel_for.hpp"
#include "kernel/random_dfas.hpp"
#include "kernel/tile.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode {
namespace {

constexpr double kMostCheckingSeconds = 2;
constexpr double kSecondsBetweenPolls = 0.002;

/// The first, the last, and more in between the larger the matrix is.
std::vector<std::size_t> spread_over(std::size_t strings) {
  const std::size_t count = std::min<std::size_t>({strings, 3 + strings / 4096, 8});
  std::vector<std::size_t> places(count);
  for (std::size_t turn = 1; turn < count; ++turn)
    places[turn] = turn * (strings - 1) / (count - 1);
  return places;
}

/// The entries among a few rows and columns.
class PlainEntries {
 public:
  explicit PlainEntries(const GramProblem& problem)
      : problem_(problem),
        rows_(spread_over(problem.rows().size())),
        columns_(spread_over(problem.columns().size())),
        first_column_(problem.symmetric() ? 0 : rows_.size()) {
    for (const std::size_t row : rows_) words_.push_back(problem.rows()[row]);
    words_.resize(first_column_);
    for (const std::size_t column : columns_) words_.push_back(problem.columns()[column]);
    for (const Word word : words_) symbols_ += static_cast<double>(word.size());
    sums_.resize(words_.size() * words_.size());
  }

  [[nodiscard]] double seconds() const {
    double seconds = 0;
    for (const Term& term : problem_.mixture().terms) seconds += seconds_of(term);
    return seconds;
  }

  void check(const ReadEntry& read, const Context& context) {
    for (const Term& term : problem_.mixture().terms) {
      const auto parts =
          static_cast<std::size_t>(std::ceil(seconds_of(term) / kSecondsBetweenPolls));
      parallel_for(parts, context.threads, [&](std::size_t part) {
        context.throw_if_stop_requested();
        add_matches(term, Part{part, parts}.of(term.dfas));
      });
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        const double expected = entry(row, first_column_ + column);
        const double found = read(rows_[row], columns_[column]);
        // Room for rounding to a float, and for another node's logarithm.
        if (found == expected || std::abs(found - expected) <= 2e-7 * std::abs(expected) + 1e-37)
          continue;
        throw std::runtime_error(fmt::format("entry ({}, {}) is {}, and plain code gives {}",
                                             rows_[row], columns_[column], found, expected));
      }
    }
  }

 private:
  [[nodiscard]] static std::uint64_t weight(const Term& term, std::size_t level) {
    return level >= term.first_level && level <= term.last_level()
               ? term.weights[level - term.first_level]
               : 0;
  }

  /// Drawing one transition by itself takes ten times as long as in a table.
  [[nodiscard]] const RandomDfas* on_demand(const Term& term) const {
    const bool faster = static_cast<double>(term.family->transitions() +
                                            10 * term.family->symbols()) > 10 * symbols_;
    return faster ? dynamic_cast<const RandomDfas*>(term.family.get()) : nullptr;
  }

  [[nodiscard]] double seconds_of(const Term& term) const {
    // A pair has the level of its shorter string. Only `acceptance` needs a string's sum with
    // itself.
    const auto has_weight = [&](const Word& word) {
      const auto is_partner = [&](const Word& other) {
        return &other != &word && other.size() >= word.size();
      };
      return weight(term, problem_.level(word)) > 0 &&
             (problem_.by_acceptance() || std::ranges::any_of(words_, is_partner));
    };
    if (std::ranges::none_of(words_, has_weight)) return 0;
    const auto drawing =
        on_demand(term) != nullptr
            ? 10 * symbols_
            : static_cast<double>(term.family->transitions() + 10 * term.family->symbols());
    return 2e-9 * static_cast<double>(term.dfas) * (10 + symbols_ + drawing);
  }

  void add_matches(const Term& term, Range dfas) {
    const RandomDfas* const lazy = on_demand(term);
    const std::size_t states = term.family->states();
    std::vector<std::uint16_t> next(lazy != nullptr ? 0 : term.family->transitions());
    std::vector<std::uint16_t> accepting(states);
    std::vector<std::uint16_t> ends(words_.size());
    std::vector<std::uint64_t> matches(sums_.size());
    const auto numbers = std::views::iota(dfas.begin, dfas.end) | std::ranges::to<std::vector>();
    std::vector<std::uint16_t> drawn_ends(words_.size() * dfas.size());
    for (std::size_t i = 0; i < words_.size() && lazy != nullptr; ++i)
      lazy->write_ends(numbers, words_[i],
                       std::span(drawn_ends).subspan(i * dfas.size(), dfas.size()));
    for (std::size_t dfa = dfas.begin; dfa < dfas.end; ++dfa) {
      if (lazy == nullptr) term.family->write_transitions(dfa, next);
      if (problem_.by_acceptance())
        dynamic_cast<const RandomDfas&>(*term.family).write_accepting(dfa, accepting);
      for (std::size_t i = 0; i < words_.size(); ++i) {
        std::size_t state = drawn_ends[i * dfas.size() + dfa - dfas.begin];
        for (const Symbol symbol : lazy != nullptr ? Word() : words_[i])
          state = next[symbol * states + state];
        ends[i] = static_cast<std::uint16_t>(state);
        for (std::size_t j = 0; j <= i; ++j) {
          matches[i * words_.size() + j] += problem_.by_acceptance()
                                                ? accepting[ends[i]] & accepting[ends[j]]
                                                : int{ends[i] == ends[j]};
        }
      }
    }
    const std::scoped_lock lock(adding_);
    for (std::size_t pair = 0; pair < sums_.size(); ++pair) {
      const std::size_t level = std::min(problem_.level(words_[pair / words_.size()]),
                                         problem_.level(words_[pair % words_.size()]));
      sums_[pair] += matches[pair] * weight(term, level);
    }
  }

  [[nodiscard]] double entry(std::size_t row, std::size_t column) const {
    const auto sum = [&](std::size_t i, std::size_t j) {
      return sums_[std::max(i, j) * words_.size() + std::min(i, j)];
    };
    const auto side = [&](std::size_t i) {
      return problem_.side(problem_.level(words_[i]), sum(i, i));
    };
    const std::uint64_t both = sum(row, column);
    if (std::ranges::equal(words_[row], words_[column]))
      return problem_.own_entry(side(row).level, both);
    const GramProblem::Side across = side(column);
    double entry = 0;
    problem_.write_entries(side(row), {&across, 1}, &both, &entry);
    return entry;
  }

  const GramProblem& problem_;
  std::vector<std::size_t> rows_;
  std::vector<std::size_t> columns_;
  std::size_t first_column_;  ///< In `words_`, after the rows unless they are the same.
  std::vector<Word> words_;
  double symbols_ = 0;
  std::vector<std::uint64_t> sums_;  ///< Of each word with itself and each earlier one.
  std::mutex adding_;
};

}  // namespace

void check_entries(const GramProblem& problem, const ReadEntry& read, const Context& context) {
  PlainEntries entries(problem);
  if (entries.seconds() <= kMostCheckingSeconds) return entries.check(read, context);

  Strings strings;
  while (strings.size() < std::min<std::size_t>(problem.rows().size(), 512))
    strings.push_back(problem.rows()[strings.size()]);
  const Sample some(problem.alphabet(), std::move(strings));
  KernelSpec spec = problem.spec();
  const double affordable =
      static_cast<double>(spec.dfas_per_size()) * kMostCheckingSeconds / 20 / entries.seconds();
  spec.dfas = static_cast<std::uint64_t>(std::clamp(affordable, 16.0, 1024.0));
  if (spec.estimator == Estimator::exact) spec.estimator = Estimator::collision;
  std::vector<double> matrix(some.size() * some.size());
  gram(some, some, spec, matrix, context);
  const GramProblem smaller(some, some, spec, context.seed, Precision::float64);
  PlainEntries(smaller).check(
      [&](std::size_t row, std::size_t column) { return matrix[row * some.size() + column]; },
      context);
}

}  // namespace nerode
