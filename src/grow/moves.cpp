#include "grow/moves.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "nerode/automata/minimise.hpp"
#include "simd/redirections.hpp"

namespace nerode::grow {
namespace {

constexpr std::size_t kMostSpareStates = 6;
constexpr std::size_t kRedirectionsWidened = 3;
constexpr std::size_t kSimplerForms = 12;
/// A change that loses more than this many nats is not worth simplifying.
constexpr double kHopelessLoss = 30;

}  // namespace

void Mover::offer(const Table& table) {
  if (scorer_.surely_has_more_errors(table, most_errors_, work_)) return;
  Candidate candidate = scored(table);
  if (candidate.score > best_.score && candidate.table.states() <= most_states_)
    best_ = std::move(candidate);
}

std::optional<Mover::Step> Mover::random_step(const Table& table, bool leaving) {
  const Word word = sample_[random_.below(sample_.size())];
  std::optional<Step> step;
  std::size_t seen = 0;
  std::size_t state = 0;
  for (const Symbol symbol : word.first(std::min<std::size_t>(word.size(), 1000))) {
    const std::size_t next = table.row(state)[symbol];
    if ((!leaving || next != state) && random_.below(++seen) == 0) step = {state, symbol};
    state = next;
  }
  return step;
}

void Mover::offer_minimised(const Candidate& candidate) {
  Dfa dfa = automaton_of(candidate.table, sample_);
  for (State state = 0; state < dfa.states(); ++state) {
    const auto own =
        std::span(candidate.counts).subspan(state * scorer_.classes(), scorer_.classes());
    dfa.set_label(state, nth_label(std::ranges::max_element(own) - own.begin()));
  }
  const Table smaller = table_of(minimise(dfa));
  work_ += 40 * candidate.table.next.size();
  if (smaller.states() < candidate.table.states()) offer(smaller);
}

/// A second copy of the automaton, which remembers that a transition was taken, or starts anew
/// there. No small step leads to a pattern that must occur twice, or beside another.
void Mover::offer_doubled(const Table& single) {
  const auto step = random_step(single, true);
  if (!step || 2 * single.states() > most_states_) return;
  const auto shift = static_cast<std::uint8_t>(single.states());
  const std::uint8_t old = single.row(step->state)[step->symbol];
  const std::array<std::uint8_t, 3> targets{old, 0,
                                            static_cast<std::uint8_t>(random_.below(shift))};
  const std::uint8_t target = shift + targets.at(random_.below(targets.size()));
  const bool all_into_old = random_.coin();
  Table table = single;
  table.add_twins();
  table.row(step->state)[step->symbol] = target;
  for (std::size_t state = 0; all_into_old && state < shift; ++state) {
    if (state != old) std::ranges::replace(table.row(state), old, target);
  }
  const Candidate doubled = scored(table);
  offer_minimised(doubled);
  if (doubled.score > best_.score) best_ = doubled;
}

/// Splits the state that a random step of a string enters. No label changes, but one redirection
/// can now tell the two apart.
void Mover::add_spare_state(Candidate& candidate) {
  Table& table = candidate.table;
  const auto step = random_step(table, random_.coin());
  if (!step || table.states() + 3 >= simd::kMaxRedirectedStates ||
      table.states() >= most_states_ + 2)
    return;

  const auto [source, input] = *step;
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

/// A redirection again for that symbol in other states, for its parallel transitions, and to a copy
/// of the target.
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
  const SymbolClasses classes(table);
  if (classes.sizes[classes.class_of[symbol]] > 1) {
    wider = table;
    for (std::size_t like = 0; like < table.symbols; ++like) {
      if (classes.class_of[like] == classes.class_of[symbol]) wider.row(state)[like] = target;
    }
    offer(wider);
  }
  wider = table;
  const std::uint8_t copy = wider.add_copy(target, random_.coin());
  wider.row(state)[symbol] = copy;
  offer(wider);
}

/// Some symbols that are unlike any other get the transitions of the commonest kind, where they
/// differ little.
void Mover::offer_plainer_symbols() {
  Table table = best_.table;
  const SymbolClasses classes(table);
  const std::size_t usual = std::ranges::max_element(classes.sizes) - classes.sizes.begin();
  const std::size_t most_differences = 1 + random_.below(table.states() / 2 + 1);
  bool changed = false;
  for (std::size_t symbol = 0; symbol < table.symbols; ++symbol) {
    std::size_t differences = 0;
    for (std::size_t state = 0; state < table.states(); ++state)
      differences += table.row(state)[symbol] != classes.table.row(state)[usual] ? 1 : 0;
    if (differences == 0 || differences > most_differences) continue;
    for (std::size_t state = 0; state < table.states(); ++state)
      table.row(state)[symbol] = classes.table.row(state)[usual];
    changed = true;
  }
  if (changed) offer(table);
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
  most_errors_ = scorer_.errors(current.counts);
  Candidate roomy = current;
  for (std::size_t left = random_.below(kMostSpareStates + 1); left > 0; --left)
    add_spare_state(roomy);
  const std::size_t real_states = roomy.table.states();
  roomy.table.add_sink();
  roomy.table.add_sink();

  const std::vector<Redirection> redirections =
      pricer_.best_redirections(roomy, real_states, random_, work_);
  for (std::size_t rank = 0; rank < redirections.size(); ++rank) {
    Table table = roomy.table;
    table.row(redirections[rank].state)[redirections[rank].symbol] = redirections[rank].target;
    offer(table);
    if (rank < kRedirectionsWidened)
      offer_wider_forms(roomy.table, redirections[rank], current.table.states());
  }
  offer(roomy.table);
  offer_doubled(current.table);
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
  if (best_.score > -HUGE_VAL) offer_plainer_symbols();
  if (best_.score > current.score - kHopelessLoss) offer_minimised(Candidate(best_));
  return std::move(best_);
}

}  // namespace nerode::grow
