#pragma once

#include <cstdint>
#include <vector>

#include "grow/scorer.hpp"
#include "nerode/core/random.hpp"
#include "simd/redirections.hpp"

namespace nerode::grow {

struct Redirection {
  float price;
  std::uint32_t state;
  std::uint32_t symbol;
  std::uint8_t target;
};

/// Prices every redirection of every transition at once, on some of the strings.
class Pricer {
 public:
  Pricer(const Sample& sample, Explains explains)
      : sample_(sample), explains_(explains), path_(sample.strings().max_length()) {}

  /// By the fall in the squared error of one class's chances, or by that fall if the chances were
  /// fitted anew, or with what the class shrinks. The two states after `real_states` are sinks for
  /// that class and for the rest.
  std::vector<Redirection> best_redirections(const Candidate& roomy, std::size_t real_states,
                                             Random& random, std::size_t& work);

 private:
  /// Fills `sums_` from the strings that start at `first`. Gives how many were of the class.
  std::size_t add_strings(const Table& table, const simd::StateBytes& chances, Label label,
                          std::size_t first, std::size_t& work);
  /// price(transition, target, gain, spread) is the lowest float for those that cannot pay.
  std::vector<Redirection> best_by(const Table& table, const auto& price) const;

  const Sample& sample_;
  Explains explains_;
  std::size_t width_ = 0;
  std::vector<std::int32_t> sums_;
  std::vector<std::uint32_t> path_;
};

}  // namespace nerode::grow
