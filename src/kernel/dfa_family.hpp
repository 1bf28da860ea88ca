#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace nerode {

/// Numbered DFAs of one size. Any of them can be made at any time, by any thread.
class DfaFamily {
 public:
  DfaFamily(std::size_t states, std::size_t symbols) : states_(states), symbols_(symbols) {}
  virtual ~DfaFamily() = default;

  [[nodiscard]] std::size_t states() const { return states_; }
  [[nodiscard]] std::size_t symbols() const { return symbols_; }
  [[nodiscard]] std::size_t transitions() const { return states_ * symbols_; }

  /// Writes the target of each transition, at symbol * states + state.
  virtual void write_transitions(std::uint64_t dfa, std::span<std::uint16_t> next) const = 0;

 private:
  std::size_t states_;
  std::size_t symbols_;
};

}  // namespace nerode
