#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nerode {

enum class Split { automatic, characters, tokens };

/// How text becomes symbols. Models and Gram files keep theirs, to read the next file alike.
struct Splitting {
  Split split = Split::automatic;  ///< Automatic while it is not known.
  std::string separator = {};      ///< Between tokens. Empty for any run of blanks.
  /// Whether letters are raised to upper case. None where the question never came up.
  std::optional<bool> upper_case = {};

  /// As it is shown and stored: "characters in upper case", "tokens between ';'". Empty if unknown.
  [[nodiscard]] std::string text() const;
  /// The reverse. Any other text is an unknown splitting.
  static Splitting parse(std::string_view text);

  bool operator==(const Splitting&) const = default;
};

}  // namespace nerode
