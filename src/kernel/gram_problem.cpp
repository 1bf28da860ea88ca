#include "kernel/gram_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"

namespace nerode {
namespace {

Alphabet used_symbols(const Sample& sample) {
  std::vector<std::uint8_t> used(sample.alphabet().size());
  for (const Symbol symbol : sample.strings().symbols()) used[symbol] = 1;
  std::vector<std::string> texts;
  for (Symbol symbol = 0; symbol < used.size(); ++symbol) {
    if (used[symbol] != 0) texts.push_back(sample.alphabet().text(symbol));
  }
  return Alphabet(std::move(texts));
}

Strings strings_over(const Sample& sample, const Alphabet& alphabet) {
  Strings strings = sample.strings();
  strings.renumber(sample.alphabet().places_in(alphabet));
  return strings;
}

std::size_t second_longest(const Strings& strings) {
  Word longest;
  std::size_t second = 0;
  for (std::size_t i = 0; i < strings.size(); ++i) {
    Word word = strings[i];
    if (std::ranges::equal(word, longest)) continue;
    if (word.size() > longest.size()) std::swap(word, longest);
    second = std::max(second, word.size());
  }
  return second;
}

[[noreturn]] void refuse_length(const Sample& sample) {
  std::size_t index = 0;
  while (sample[index].size() <= kMaxKernelStates) ++index;
  throw InputError(fmt::format(
      "{}: the universal kernel takes strings of up to {} symbols, and this has {}; use --states",
      sample.where(index), kMaxKernelStates, sample[index].size()));
}

}  // namespace

GramProblem::GramProblem(const Sample& rows, const Sample& columns, const KernelSpec& spec,
                         std::uint64_t seed, Precision precision)
    : symmetric_(&rows == &columns),
      spec_(spec),
      log_smallest_(std::log(precision == Precision::float32
                                 ? std::numeric_limits<float>::min()
                                 : std::numeric_limits<double>::min())) {
  spec.check();
  spec_.alphabet_size =
      spec.alphabet_size.value_or(std::max<std::size_t>(1, columns.alphabet().size()));
  const Alphabet alphabet = used_symbols(rows).united_with(used_symbols(columns));
  rows_ = strings_over(rows, alphabet);
  if (!symmetric_) columns_ = strings_over(columns, alphabet);
  for (const std::string& text : alphabet.texts()) symbol_hashes_.push_back(hash_text(text));

  const std::size_t top = top_level();
  if (top > kMaxKernelStates) refuse_length(rows_.max_length() >= top ? rows : columns);
  log_totals_ = universal() ? log_dfas_up_to(std::max(rows_.max_length(), columns_.max_length()),
                                             *spec_.alphabet_size)
                            : std::vector{log_dfas(spec.states->last, *spec_.alphabet_size)};
  const int bits = precision == Precision::float32 ? std::numeric_limits<float>::digits
                                                   : std::numeric_limits<double>::digits;
  mixture_ = make_mixture(spec_, seed, top, symbol_hashes_, bits + 1);
}

std::size_t GramProblem::top_level() const {
  if (!universal()) return 0;
  const std::size_t longest_row = rows_.max_length();
  const std::size_t longest_column = columns().max_length();
  if (needs_own_sums()) return std::max(longest_row, longest_column);
  if (symmetric_ && !by_acceptance()) return second_longest(rows_);
  return std::min(longest_row, longest_column);
}

std::size_t GramProblem::reach(std::size_t shorter) const {
  if (spec_.log) return log_totals_.size() - 1;
  const auto beyond = std::ranges::partition_point(log_totals_, [&](double longer) {
    return (log_totals_[shorter] - longer) / 2 >= log_smallest_;
  });
  return beyond - log_totals_.begin() - 1;
}

double GramProblem::own_scale(std::uint64_t own_sum, std::size_t level) const {
  if (!universal() || level == 0) return 1;
  return std::exp(-log_totals_[level]) + (needs_own_sums() ? mean(own_sum, level) : 0.5);
}

double GramProblem::scaled_entry(std::uint64_t sum, Side row, Side column, bool equal) const {
  const auto [shorter, longer] = std::minmax(row.level, column.level);
  if (universal() && shorter == 0) {
    const double alone = equal ? 1 : 0;  // No size is mixed for the empty string.
    return spec_.log ? std::log(alone) : alone;
  }
  if (spec_.log) {
    const double share = equal && !by_acceptance() ? 0.5 : mean(sum, shorter);
    const double log_sum = log_totals_[shorter] + std::log(share);
    if (!equal || !universal()) return log_sum;
    return std::max(log_sum, 0.0) + std::log1p(std::exp(-std::abs(log_sum)));
  }
  if (equal) return 1;
  const double log_scale = (log_totals_[shorter] - log_totals_[longer]) / 2;
  if (log_scale < log_smallest_) return 0;
  const double share = mean(sum, shorter);
  const double own = std::sqrt(row.own_scale) * std::sqrt(column.own_scale);
  return own == 0 ? 0 : share * std::exp(log_scale) / own;
}

}  // namespace nerode
