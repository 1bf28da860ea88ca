#include "kernel/pattern_dfas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nerode {
namespace {

/// The rows of symbols with no role, and that of the first role.
constexpr std::size_t kStays = 0;
constexpr std::size_t kSetsBack = 1;
constexpr std::size_t kFirstRole = 2;

/// Each doubling is about as likely as the next. `pow` would differ between machines.
double on_log_scale(double low, double high, Random& random) {
  const double doublings = std::ilogb(high / low) + 1;
  while (true) {
    const auto steps = static_cast<int>(random.uniform() * doublings);
    const double value = std::ldexp(low * (1 + random.uniform()), steps);
    if (value <= high || high < 2 * low) return std::min(value, high);
  }
}

}  // namespace

struct PatternDfas::Pattern {
  std::size_t states;
  std::uint64_t salt;
  std::size_t roles = 1;
  double role_share = 0;  ///< Of the symbols, for each role.
  double back_share = 0;  ///< Of the symbols with no role, those that set the state back.
  std::array<std::uint8_t, kMostRows * kMaxPatternStates> next = {};  ///< [row][state]

  std::span<std::uint8_t> row(std::size_t number) { return {&next[number * states], states}; }

  [[nodiscard]] std::size_t row_of(std::uint64_t symbol_hash) const {
    const std::uint64_t bits = checksum_of(std::as_bytes(std::span(&symbol_hash, 1)), salt);
    const auto fraction = [](std::uint64_t half) {
      return static_cast<std::uint32_t>(half) * 0x1p-32;
    };
    const auto role = static_cast<std::size_t>(fraction(bits) / role_share);
    if (role < roles) return kFirstRole + role;
    return fraction(bits >> 32) < back_share ? kSetsBack : kStays;
  }

  void never_leave_last_state() {
    for (std::size_t number = 0; number < kFirstRole + roles; ++number)
      row(number).back() = static_cast<std::uint8_t>(states - 1);
  }

  void draw_sticky(Random& random) {
    back_share = random.coin() ? 1 : 0;
    for (std::size_t role = 0; role < roles; ++role) {
      for (std::uint8_t& target : row(kFirstRole + role))
        target = static_cast<std::uint8_t>(random.below(states));
    }
    if (random.coin()) never_leave_last_state();
  }

  /// State q has seen the first q roles of a motif. A mismatch falls back as in Knuth, Morris and
  /// Pratt's matcher, but never to before the motif's last gap.
  void draw_motif(double least_back_share, Random& random) {
    constexpr std::array kGapShares = {0.0, 0.0, 0.0, 0.0, 0.3, 0.3, 1.0, 1.0};
    const double gap_share = kGapShares[random.below(kGapShares.size())];
    back_share = random.below(3) == 0 ? 1 : on_log_scale(least_back_share, 0.75, random);
    std::uint8_t floor = 0;
    std::uint8_t fallback = 0;
    for (std::size_t state = 0; state < states; ++state) {
      if (random.uniform() < gap_share) floor = fallback = static_cast<std::uint8_t>(state);
      row(kSetsBack)[state] = floor;
      for (std::size_t role = 0; role < roles; ++role)
        row(kFirstRole + role)[state] = state == floor ? floor : row(kFirstRole + role)[fallback];
      const std::span<std::uint8_t> expected = row(kFirstRole + random.below(roles));
      fallback = expected[state];
      expected[state] = static_cast<std::uint8_t>((state + 1) % states);
    }
    // The rest start again after the motif, and so count it.
    if (random.below(8) > 0) never_leave_last_state();
  }
};

PatternDfas::PatternDfas(Prior prior, std::size_t alphabet_size, std::uint64_t seed,
                         std::size_t states, std::span<const std::uint64_t> symbol_hashes)
    : RandomDfas(seed, states, symbol_hashes),
      prior_(prior),
      alphabet_size_(static_cast<double>(alphabet_size)),
      seed_(hash_text(name_of(prior), seed)) {}

PatternDfas::Pattern PatternDfas::pattern_of(std::uint64_t dfa) const {
  constexpr std::array<std::size_t, 8> kRoles = {1, 1, 2, 2, 2, 2, 3, 4};
  Random random(seed_, "kernel pattern", dfa * (kMaxPatternStates + 1) + states());
  Pattern pattern{states(), random.bits(), kRoles[random.below(kRoles.size())]};
  // A role has from half a symbol to four, on average.
  pattern.role_share = std::min(on_log_scale(0.5, 4, random) / alphabet_size_,
                                1 / static_cast<double>(std::max(pattern.roles, 2UZ)));
  std::ranges::iota(pattern.row(kStays), 0);
  if (prior_ == Prior::sticky) {
    pattern.draw_sticky(random);
  } else {
    pattern.draw_motif(std::min(0.25, 1 / alphabet_size_), random);
  }
  return pattern;
}

void PatternDfas::write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const {
  Pattern pattern = pattern_of(dfa);
  auto target = next.begin();
  for (const std::uint64_t symbol : symbol_hashes())
    target = std::ranges::copy(pattern.row(pattern.row_of(symbol)), target).out;
}

void PatternDfas::write_ends(std::span<const std::uint64_t> dfas, Word word,
                             std::span<std::uint16_t> ends) const {
  for (std::size_t i = 0; i < dfas.size(); ++i) {
    Pattern pattern = pattern_of(dfas[i]);
    ends[i] = 0;
    for (const Symbol symbol : word)
      ends[i] = pattern.row(pattern.row_of(symbol_hashes()[symbol]))[ends[i]];
  }
}

simd::ClassedDfa PatternDfas::classed(std::uint64_t dfa) const {
  const Pattern pattern = pattern_of(dfa);
  simd::ClassedDfa own{symbols(), (kFirstRole + pattern.roles) * states()};
  std::copy_n(pattern.next.begin(), own.transitions, own.next.begin());
  std::ranges::transform(symbol_hashes(), own.row_of_symbol.begin(), [&](std::uint64_t symbol) {
    return static_cast<std::uint8_t>(pattern.row_of(symbol) * states());
  });
  return own;
}

}  // namespace nerode
