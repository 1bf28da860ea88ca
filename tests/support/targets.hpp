#pragma once

#include <gtest/gtest.h>

#include "simd/target.hpp"

namespace nerode::testing {

/// Runs `check` once on each vector target that the processor has.
template <typename Check>
void on_every_target(Check check) {
  for (const std::string& target : simd::available_targets()) {
    SCOPED_TRACE(target);
    simd::use_target(target);
    ASSERT_EQ(simd::current_target(), target);
    check();
  }
  simd::use_target(simd::available_targets().front());
}

}  // namespace nerode::testing
