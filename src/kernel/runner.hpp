#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernel/dfa_family.hpp"
#include "nerode/core/alphabet.hpp"
#include "nerode/core/context.hpp"
#include "simd/end_states.hpp"
#include "simd/run_by_shuffle.hpp"

namespace nerode {

/// The cheapest way to run DFAs of one size over some words. It changes speed, never results.
struct RunPlan {
  enum class Way {
    shuffle,   ///< Words in vector lanes, the table in registers.
    classes,   ///< The same, but a symbol is first looked up among the few rows of the table.
    table,     ///< Eight words at a time, several symbols a look-up.
    on_demand  ///< Draw only the transitions taken, when they are few of a huge table.
  };
  Way way = Way::table;
  std::size_t symbols_per_step = 1;
  double cycles_per_dfa = 0;
};

/// Words of like length should stand together.
RunPlan plan_run(const DfaFamily& family, std::span<const Word> words);

/// Runs DFAs of one family over fixed words.
class Runner {
 public:
  /// With `acceptance`, reports whether each word is accepted instead of where it ends.
  Runner(const DfaFamily& family, std::span<const Word> words, bool acceptance);

  /// The result is valid until the next call. Throws Interrupted if the context says to stop.
  simd::EndStates run(std::span<const std::uint64_t> dfas, const Context& context);
  simd::EndStates run(std::uint64_t first_dfa, std::size_t dfas, const Context& context);

 private:
  void draw_outputs(std::uint64_t dfa);
  void run_by_shuffle(std::span<const std::uint64_t> dfas, simd::EndStates ends);
  void run_by_classes(std::uint64_t dfa, std::uint16_t* ends);
  void run_by_table(std::uint64_t dfa, std::uint16_t* ends);
  void run_on_demand(std::span<const std::uint64_t> dfas, simd::EndStates ends);

  [[nodiscard]] std::span<const std::uint8_t> byte_steps_of(std::size_t block) const {
    return std::span(byte_steps_).subspan(starts_[block], starts_[block + 1] - starts_[block]);
  }

  const DfaFamily& family_;
  std::span<const Word> words_;
  bool acceptance_;
  RunPlan plan_;

  /// Words in blocks, interleaved step by step. Block b is steps [starts_[b], starts_[b + 1]).
  std::vector<std::uint8_t> byte_steps_;
  std::vector<std::uint32_t> table_steps_;
  std::vector<std::size_t> starts_;

  /// One row of targets for each phrase of up to symbols_per_step symbols, in shortlex order.
  std::vector<std::uint16_t> table_;
  std::vector<std::uint16_t> outputs_;
  std::vector<simd::ByteDfa> byte_dfas_;
  std::vector<std::uint64_t> numbers_;
  std::vector<std::uint16_t> ends_;
};

}  // namespace nerode
