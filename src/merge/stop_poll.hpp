#pragma once

#include <cstddef>

#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Asks the context whether to stop only now and then: reading the clock costs as much as a fold.
class StopPoll {
 public:
  explicit StopPoll(const Context& context) : context_(context) {}

  /// `work` counts the folds since the last call. Once true it stays true.
  bool due(std::size_t work) {
    work_ += work;
    if (work_ >= kInterval && !stopped_) {
      work_ = 0;
      stopped_ = context_.should_stop();
    }
    return stopped_;
  }
  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  static constexpr std::size_t kInterval = 256;

  const Context& context_;
  std::size_t work_ = kInterval;
  bool stopped_ = false;
};

}  // namespace nerode::merge
