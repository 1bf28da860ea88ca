#include "simd/target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "nerode/core/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/target.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace nerode::simd::HWY_NAMESPACE {
std::int64_t dispatched_target() { return HWY_TARGET; }
}  // namespace nerode::simd::HWY_NAMESPACE

#if HWY_ONCE
namespace nerode::simd {
namespace {

HWY_EXPORT(dispatched_target);

/// Remembered from the first call, because use_target hides the others from Highway.
const std::vector<std::int64_t>& target_bits() {
  static const std::vector<std::int64_t> bits = hwy::SupportedAndGeneratedTargets();
  return bits;
}

}  // namespace

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const std::int64_t bit : target_bits()) names.emplace_back(hwy::TargetName(bit));
  return names;
}

std::string current_target() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(dispatched_target)()); }

void use_target(std::string_view name) {
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  for (const std::int64_t bit : target_bits()) {
    if (std::ranges::equal(std::string_view(hwy::TargetName(bit)), name, {}, upper, upper)) {
      hwy::SetSupportedTargetsForTest(bit);
      return;
    }
  }
  throw InputError(fmt::format("‹vector-target› {}: this processor has {}", name,
                               fmt::join(available_targets(), ", ")));
}

}  // namespace nerode::simd
#endif
