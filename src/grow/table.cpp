#include "grow/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/log_gamma.hpp"

namespace nerode::grow {

std::uint8_t Table::add_copy(std::size_t state, bool own_loops) {
  const std::uint8_t copy = add_sink();
  std::ranges::replace_copy(row(state), row(copy).begin(), static_cast<std::uint8_t>(state),
                            own_loops ? copy : static_cast<std::uint8_t>(state));
  return copy;
}

std::uint8_t Table::add_sink() {
  const auto sink = static_cast<std::uint8_t>(states());
  next.resize(next.size() + symbols, sink);
  return sink;
}

void Table::add_twins() {
  const auto shift = static_cast<std::uint8_t>(states());
  const std::size_t cells = next.size();
  for (std::size_t cell = 0; cell < cells; ++cell) next.push_back(next[cell] + shift);
}

Table Table::trimmed() const {
  std::array<std::uint8_t, 256> numbers{};  // From 1.
  std::array<std::uint8_t, 256> order{};
  std::size_t reached = 1;
  numbers[0] = 1;
  Table kept{symbols, std::vector<std::uint8_t>(next.size())};
  std::uint8_t* cell = kept.next.data();
  for (std::size_t done = 0; done < reached; ++done) {
    for (const std::uint8_t target : row(order[done])) {
      if (numbers[target] == 0) {
        order[reached++] = target;
        numbers[target] = static_cast<std::uint8_t>(reached);
      }
      *cell++ = numbers[target] - 1;
    }
  }
  kept.next.resize(reached * symbols);
  return kept;
}

Table table_of(const Dfa& dfa) {
  if (dfa.symbols() == 0) return {};
  Table table{dfa.symbols(), {}};
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol)
      table.next.push_back(dfa.next(state, symbol) == kNoState ? state : dfa.next(state, symbol));
  }
  return table;
}

Dfa automaton_of(const Table& table, const Sample& sample) {
  Dfa dfa(sample.alphabet(), table.states(), sample.labelling());
  dfa.set_transitions(table.next);
  return dfa;
}

SymbolClasses::SymbolClasses(const Table& whole) : class_of(whole.symbols) {
  std::vector<std::uint64_t> hashes(whole.symbols);
  for (std::size_t state = 0; state < whole.states(); ++state) {
    for (std::size_t symbol = 0; symbol < whole.symbols; ++symbol)
      hashes[symbol] = (hashes[symbol] + whole.row(state)[symbol] + 1) * 0x9E3779B97F4A7C15;
  }
  std::vector<std::size_t> firsts;
  for (std::size_t symbol = 0; symbol < whole.symbols; ++symbol) {
    class_of[symbol] = std::ranges::find(firsts, hashes[symbol],
                                         [&](std::size_t first) { return hashes[first]; }) -
                       firsts.begin();
    if (class_of[symbol] == firsts.size()) firsts.push_back(symbol);
    sizes.resize(firsts.size());
    ++sizes[class_of[symbol]];
  }
  table = {firsts.size(), {}};
  for (std::size_t state = 0; state < whole.states(); ++state) {
    for (const std::size_t first : firsts) table.next.push_back(whole.row(state)[first]);
  }
}

std::vector<Flow> flows_of(const SymbolClasses& classes) {
  const std::size_t states = classes.table.states();
  std::vector<Flow> flows;
  std::vector<double> shares(states);
  for (std::size_t state = 0; state < states; ++state) {
    const auto row = classes.table.row(state);
    for (std::size_t column = 0; column < row.size(); ++column)
      shares[row[column]] += classes.sizes[column];
    for (const std::uint8_t target : row) {
      if (shares[target] > 0)
        flows.push_back(
            {static_cast<std::uint8_t>(state), target,
             std::exchange(shares[target], 0) / static_cast<double>(classes.class_of.size())});
    }
  }
  return flows;
}

double description_length(const SymbolClasses& classes) {
  const Table& table = classes.table;
  const std::vector<std::uint32_t>& sizes = classes.sizes;
  const auto symbols = static_cast<double>(classes.class_of.size());
  const double of_target = std::log(table.states());
  double nats = 0;
  for (std::size_t state = 0; state < table.states(); ++state) {
    const auto row = table.row(state);
    std::array<std::uint32_t, 128> by_target;
    for (const std::uint8_t target : row) by_target[target] = 0;
    std::uint32_t agreeing = 0;
    for (std::size_t column = 0; column < row.size(); ++column)
      agreeing = std::max(agreeing, by_target[row[column]] += sizes[column]);
    for (std::size_t earlier = 0; earlier < state; ++earlier) {
      const auto other = table.row(earlier);
      std::uint32_t same = 0;
      std::uint32_t same_but_for_loops = 0;
      for (std::size_t column = 0; column < row.size(); ++column) {
        same += row[column] == other[column] ? sizes[column] : 0;
        same_but_for_loops +=
            row[column] == (other[column] == earlier ? state : other[column]) ? sizes[column] : 0;
      }
      agreeing = std::max({agreeing, same, same_but_for_loops});
    }
    nats += std::min(symbols * of_target,
                     1 + of_target + (symbols - agreeing) * (std::log(symbols) + of_target));
  }
  return nats - log_gamma(static_cast<double>(
                    table.states()));  // The states could be numbered in any order.
}

}  // namespace nerode::grow
