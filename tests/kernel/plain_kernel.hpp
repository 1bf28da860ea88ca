#pragma once

// The kernel as the paper defines it, with no care for speed.

#include <cmath>
#include <functional>
#include <vector>

#include "kernel/random_dfas.hpp"
#include "nerode/automata/dfa.hpp"
#include "nerode/kernel/gram.hpp"

namespace nerode::testing {

template <typename Real = double>
std::vector<Real> gram_of(const Sample& rows, const Sample& columns, const KernelSpec& spec,
                          const Context& context = {}) {
  std::vector<Real> matrix(rows.size() * columns.size(), -1);
  gram(rows, columns, spec, std::span(matrix), context);
  return matrix;
}

inline void for_every_dfa(const Alphabet& alphabet, std::size_t states,
                          const std::function<void(const Dfa&)>& visit) {
  const auto count = static_cast<std::size_t>(
      std::llround(std::pow(2, states) * std::pow(states, states * alphabet.size())));
  Dfa dfa(alphabet, states);
  for (std::size_t number = 0; number < count; ++number) {
    std::size_t digits = number;
    for (State state = 0; state < states; ++state) {
      dfa.set_accepting(state, digits % 2 == 1);
      digits /= 2;
      for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol, digits /= states) {
        dfa.set_next(state, symbol, static_cast<State>(digits % states));
      }
    }
    visit(dfa);
  }
}

/// The estimate of P_n for all pairs of a sample, from the DFAs that the library draws.
inline std::vector<double> plain_estimate(const Sample& sample, std::size_t states,
                                          std::uint64_t dfas, Estimator estimator,
                                          Prior prior = Prior::uniform) {
  std::vector<std::uint64_t> hashes;
  for (const std::string& text : sample.alphabet().texts()) hashes.push_back(hash_text(text));
  const auto drawn =
      random_dfas({.alphabet_size = hashes.size(), .prior = prior}, kDefaultSeed, states, hashes);
  const RandomDfas& family = *drawn;
  const std::size_t size = sample.size();
  std::vector<std::uint16_t> next(family.transitions());
  std::vector<std::uint16_t> accepting(states);
  std::vector<std::uint16_t> ends(size);
  std::vector<double> estimate(size * size);
  for (std::uint64_t dfa = 0; dfa < dfas; ++dfa) {
    family.write_transitions(dfa, next);
    family.write_accepting(dfa, accepting);
    for (std::size_t i = 0; i < size; ++i) {
      ends[i] = 0;
      for (const Symbol symbol : sample[i]) ends[i] = next[symbol * states + ends[i]];
    }
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) {
        estimate[i * size + j] += estimator == Estimator::acceptance
                                      ? accepting[ends[i]] * accepting[ends[j]]
                                      : (ends[i] == ends[j] ? 0.5 : 0.25);
      }
    }
  }
  for (double& entry : estimate) entry /= static_cast<double>(dfas);
  return estimate;
}

}  // namespace nerode::testing
