#pragma once

#include <cstddef>

#include "merge/engine/merger.hpp"
#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Asks the context whether to stop only now and then: reading the clock costs as much as a fold.
class StopPoll {
 public:
  explicit StopPoll(const Context& context) : context_(context) {}

  /// Call it for each fold, or each step as cheap as a short one. Once true it stays true.
  bool due(Merger& merger) {
    work_ += kPairsAFold + merger.take_work();
    if (work_ >= kInterval && !stopped_) {
      work_ = 0;
      stopped_ = context_.should_stop();
    }
    return stopped_;
  }
  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  static constexpr std::size_t kPairsAFold = 64;
  static constexpr std::size_t kInterval = 256 * kPairsAFold;

  const Context& context_;
  std::size_t work_ = kInterval;
  bool stopped_ = false;
};

}  // namespace nerode::merge
