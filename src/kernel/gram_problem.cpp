#include "kernel/gram_problem.hpp"

#include <fmt/format.h>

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
      "{}: the universal kernel takes strings of up to {} symbols, and this has {}; use ‹states›",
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
  alphabet_ = used_symbols(rows).united_with(used_symbols(columns));
  rows_ = strings_over(rows, alphabet_);
  if (!symmetric_) columns_ = strings_over(columns, alphabet_);
  for (const std::string& text : alphabet_.texts()) symbol_hashes_.push_back(hash_text(text));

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

GramProblem::Side GramProblem::side(std::size_t level, std::uint64_t own_sum) const {
  if (!universal() || spec_.log || level == 0) return {level, 1};
  const double own = std::exp(-log_totals_[level]) + (by_acceptance() ? mean(own_sum, level) : 0.5);
  return {level, own == 0 ? 0 : 1 / std::sqrt(own)};
}

void GramProblem::write_entries(Side row, std::span<const Side> columns, const std::uint64_t* sums,
                                double* entries) const {
  const std::size_t shorter = std::min(row.level, columns.front().level);
  const std::size_t longer = std::max(row.level, columns.front().level);
  const double log_scale = (log_totals_[shorter] - log_totals_[longer]) / 2;
  const auto write = [&](auto entry) {
    for (std::size_t i = 0; i < columns.size(); ++i) entries[i] = entry(i);
  };
  if (shorter >= mixture_.totals.size()) return;  // The longest string, and only with itself.
  if (universal() && (shorter == 0 || (!spec_.log && log_scale < log_smallest_))) {
    std::fill_n(entries, columns.size(), spec_.log ? std::log(0.0) : 0.0);
  } else if (spec_.log) {
    write([&](std::size_t i) { return log_totals_[shorter] + std::log(mean(sums[i], shorter)); });
  } else if (universal()) {
    write([&, scale = std::exp(log_scale)](std::size_t i) {
      return mean(sums[i], shorter) * scale * (row.inverse_root * columns[i].inverse_root);
    });
  } else {
    write([&](std::size_t i) { return mean(sums[i], 0); });
  }
}

double GramProblem::own_entry(std::size_t level, std::uint64_t sum) const {
  if (universal() && !spec_.log) return 1;
  if (universal() && level == 0) return 0;
  const double share = by_acceptance() ? mean(sum, level) : 0.5;
  if (!spec_.log) return share;
  const double log_sum = log_totals_[level] + std::log(share);
  if (!universal()) return log_sum;
  return std::max(log_sum, 0.0) + std::log1p(std::exp(-std::abs(log_sum)));  // Adds [x = x].
}

}  // namespace nerode
