#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nerode::simd {

/// The instruction sets that this build has and this processor runs, best first.
std::vector<std::string> available_targets();

/// The one that vector loops use now: the best, unless use_target chose another.
std::string current_target();

/// Applies to the whole process, so call it while no vector loop runs.
/// Throws InputError if the target is not available.
void use_target(std::string_view name);

}  // namespace nerode::simd
