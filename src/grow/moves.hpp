#pragma once

#include <optional>

#include "grow/pricer.hpp"
#include "grow/scorer.hpp"
#include "nerode/core/random.hpp"

namespace nerode::grow {

/// Proposes changes to an automaton, and keeps the best. It belongs to one chain.
class Mover {
 public:
  Mover(const Sample& sample, const Scorer& scorer, std::size_t most_states, Explains explains,
        Random random)
      : sample_(sample),
        scorer_(scorer),
        most_states_(most_states),
        explains_(explains),
        random_(random),
        pricer_(sample, explains) {}

  [[nodiscard]] Random& random() { return random_; }
  /// As Scorer counts it.
  [[nodiscard]] std::size_t work() const { return work_; }
  [[nodiscard]] Candidate scored(const Table& table) {
    return scorer_.scored(table, explains_, work_);
  }
  /// The best of a few dozen changes. It may be worse than `current`.
  Candidate best_change(const Candidate& current);

 private:
  struct Step {
    std::size_t state;
    Symbol symbol;
  };

  /// Of a random string; if `leaving`, one that is no loop.
  std::optional<Step> random_step(const Table& table, bool leaving);
  void offer(const Table& table);
  void offer_minimised(const Candidate& candidate);
  void offer_doubled(const Table& single);
  void add_spare_state(Candidate& candidate);
  void offer_wider_forms(const Table& table, const Redirection& redirection,
                         std::size_t real_states);
  void offer_plainer_symbols();
  void offer_simpler_form(bool unite);

  const Sample& sample_;
  const Scorer& scorer_;
  std::size_t most_states_;
  Explains explains_;
  Random random_;
  std::size_t work_ = 0;
  Candidate best_;
  std::size_t most_errors_ = 0;  ///< Those of the automaton that is being changed.
  Pricer pricer_;
};

}  // namespace nerode::grow
