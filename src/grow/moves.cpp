#include "grow/moves.hpp"

#include <algorithm>
#include <numeric>

#include "core/rounding.hpp"
#include "simd/redirections.hpp"

namespace nerode::grow {
namespace {

constexpr std::size_t kMostSpareStates = 6;
constexpr std::size_t kSymbolsPriced = 60'000;  ///< Twice as many could overflow the sums.
constexpr std::size_t kRedirectionsScored = 8;
constexpr std::size_t kRedirectionsWidened = 3;
constexpr std::size_t kSimplerForms = 12;
/// A change that loses more than this many nats is not worth simplifying.
constexpr double kHopelessLoss = 30;
constexpr double kCertain = 127;

}  // namespace

void Mover::offer(const Table& table) {
  Candidate candidate = scored(table);
  if (candidate.score > best_.score && candidate.table.states() <= most_states_)
    best_ = std::move(candidate);
}

/// Splits the state that a random step of a string enters. No label changes, but one redirection
/// can now tell the two apart.
void Mover::add_spare_state(Candidate& candidate) {
  Table& table = candidate.table;
  const Word word = sample_[random_.below(sample_.size())];
  const bool leaving = random_.coin();
  std::size_t seen = 0;
  std::size_t source = 0;
  Symbol input = 0;
  std::size_t state = 0;
  for (const Symbol symbol : word.first(std::min<std::size_t>(word.size(), 1000))) {
    const std::size_t next = table.row(state)[symbol];
    if (!leaving || next != state) {
      if (random_.below(++seen) == 0) std::tie(source, input) = std::pair(state, symbol);
    }
    state = next;
  }
  if (seen == 0 || table.states() + 3 >= simd::kMaxRedirectedStates ||
      table.states() >= most_states_ + 2)
    return;

  const std::uint8_t old = table.row(source)[input];
  const std::uint8_t spare = table.add_copy(old, random_.coin());
  for (std::size_t label = 0; label < scorer_.classes(); ++label)
    candidate.counts.push_back(candidate.counts[old * scorer_.classes() + label]);
  const std::uint64_t reach = random_.below(4);
  table.row(source)[input] = spare;
  if (reach == 1 && source != old) std::ranges::replace(table.row(source), old, spare);
  for (std::size_t other = 0; reach == 0 && other <= spare; ++other) {
    if (table.row(other)[input] == old) table.row(other)[input] = spare;
  }
}

/// By the fall in the squared error of one class's chances, or by that fall if the chances were
/// fitted anew. The two states after `real_states` are sinks for that class and for the rest.
std::vector<Mover::Redirection> Mover::best_redirections(const Candidate& roomy,
                                                         std::size_t real_states) {
  const Table& table = roomy.table;
  const std::size_t classes = scorer_.classes();
  const Label label = sample_.labels()[random_.below(sample_.size())];
  const std::size_t width = table.states() <= 16 ? 16 : round_up(table.states(), 32);
  std::vector<simd::StateBytes> columns(table.symbols);
  sums_.assign(table.next.size() * 2 * width, 0);
  simd::Redirections priced{width, columns, {}, sums_};
  for (std::size_t state = 0; state < table.states(); ++state) {
    for (std::size_t symbol = 0; symbol < table.symbols; ++symbol)
      columns[symbol][state] = table.row(state)[symbol];
    double chance = state == real_states ? 0.86 : 0.14;
    if (state < real_states) {
      const auto counts = std::span(roomy.counts).subspan(state * classes, classes);
      chance = (counts[number_of(label)] + 0.5) /
               (std::accumulate(counts.begin(), counts.end(), 0.0) + 1);
    }
    priced.values[state] = static_cast<std::uint8_t>(std::lround(kCertain * chance));
  }
  std::size_t symbols = 0;
  for (std::size_t turn = 0, first = random_.below(sample_.size());
       turn < sample_.size() && symbols < kSymbolsPriced; ++turn) {
    const std::size_t row = (first + turn) % sample_.size();
    if (sample_[row].size() > kSymbolsPriced) continue;
    simd::add_redirections(priced, sample_[row],
                           sample_.labels()[row] == label ? static_cast<int>(kCertain) : 0,
                           path_.data());
    symbols += sample_[row].size() + 1;
  }
  work_ += symbols * (3 + width / 12) + sums_.size();

  const bool refitted = random_.coin();
  std::vector<Redirection> best;
  float least = 0;
  for (std::uint32_t transition = 0; transition < table.next.size(); ++transition) {
    const std::int32_t* const sums = &sums_[2 * width * transition];
    for (std::size_t target = 0; target < table.states(); ++target) {
      if (sums[target] <= 0) continue;
      const auto gain = static_cast<float>(sums[target] / (kCertain * kCertain));
      const auto spread = static_cast<float>(sums[width + target] / (kCertain * kCertain));
      const float price = refitted ? gain * gain / (spread + 0.3F) : 2 * gain - spread;
      if (best.size() == kRedirectionsScored && price <= least) continue;
      const auto symbol = static_cast<std::uint32_t>(transition % table.symbols);
      best.insert(std::ranges::upper_bound(best, price, std::greater(), &Redirection::price),
                  {price, static_cast<std::uint32_t>(transition / table.symbols), symbol,
                   static_cast<std::uint8_t>(target)});
      best.resize(std::min(best.size(), kRedirectionsScored));
      least = best.back().price;
    }
  }
  return best;
}

/// The same for that symbol in other states, for its parallel transitions, and to a copy of the
/// target.
void Mover::offer_wider_forms(const Table& table, const Redirection& redirection,
                              std::size_t real_states) {
  const auto [price, state, symbol, target] = redirection;
  const std::uint8_t old = table.row(state)[symbol];
  Table wider = table;
  for (std::size_t other = 0; other < table.states(); ++other) {
    std::uint8_t& next = wider.row(other)[symbol];
    if (next == old || (old == state && next == other && other < real_states && random_.coin()))
      next = target;
  }
  offer(wider);
  wider = table;
  std::ranges::replace(wider.row(state), old, target);
  offer(wider);
  wider = table;
  const std::uint8_t copy = wider.add_copy(target, random_.coin());
  wider.row(state)[symbol] = copy;
  offer(wider);
}

/// Unites a state with one like it, or takes away a difference between them.
void Mover::offer_simpler_form(bool unite) {
  Table table = best_.table;
  const auto state = static_cast<std::uint8_t>(random_.below(table.states()));
  const auto differences = [&](std::uint8_t other) {
    const auto united = [&](std::uint8_t target) { return target == state ? other : target; };
    return std::transform_reduce(
        table.row(state).begin(), table.row(state).end(), table.row(other).begin(), 0, std::plus(),
        [&](std::uint8_t one, std::uint8_t two) { return united(one) != united(two) ? 1 : 0; });
  };
  std::array<std::uint8_t, 4> others{};
  for (std::uint8_t& other : others)
    other = (state + 1 + random_.below(table.states() - 1)) % table.states();
  const std::uint8_t like = std::ranges::min(others, {}, differences);
  if (unite && state != 0) {
    std::ranges::replace(table.next, state, like);
    return offer(table);
  }
  std::vector<std::size_t> differing;
  for (std::size_t symbol = 0; symbol < table.symbols; ++symbol) {
    if (table.row(state)[symbol] != table.row(like)[symbol]) differing.push_back(symbol);
  }
  if (differing.empty()) return;
  const std::size_t symbol = differing[random_.below(differing.size())];
  table.row(state)[symbol] =
      random_.coin() ? table.row(like)[symbol] : table.row(state)[random_.below(table.symbols)];
  offer(table);
}

Candidate Mover::best_change(const Candidate& current) {
  best_ = {};
  Candidate roomy = current;
  for (std::size_t left = random_.below(kMostSpareStates + 1); left > 0; --left)
    add_spare_state(roomy);
  const std::size_t real_states = roomy.table.states();
  roomy.table.add_sink();
  roomy.table.add_sink();

  const std::vector<Redirection> redirections = best_redirections(roomy, real_states);
  for (std::size_t rank = 0; rank < redirections.size(); ++rank) {
    Table table = roomy.table;
    table.row(redirections[rank].state)[redirections[rank].symbol] = redirections[rank].target;
    offer(table);
    if (rank < kRedirectionsWidened)
      offer_wider_forms(roomy.table, redirections[rank], current.table.states());
  }
  offer(roomy.table);
  if (random_.coin()) {
    roomy = current;
    add_spare_state(roomy);
    offer(roomy.table);
  }
  for (std::size_t turn = 0; turn < kSimplerForms && best_.score > current.score - kHopelessLoss &&
                             best_.table.states() > 1;
       ++turn) {
    offer_simpler_form(turn % 2 == 1);
  }
  return std::move(best_);
}

}  // namespace nerode::grow
