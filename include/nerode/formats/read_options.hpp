#pragma once

namespace nerode {

enum class Split { automatic, characters, tokens };

/// What to say about a file of strings where its contents do not tell.
struct ReadOptions {
  Split split = Split::automatic;
};

}  // namespace nerode
