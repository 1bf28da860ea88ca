#include "nerode/core/splitting.hpp"

namespace nerode {
namespace {

constexpr std::string_view kTokensBetween = "tokens between '";

}  // namespace

std::string Splitting::text() const {
  if (split == Split::automatic) return "";
  if (split == Split::tokens) {
    return separator.empty() ? "tokens" : std::string(kTokensBetween) + separator + "'";
  }
  if (!upper_case) return "characters";
  return *upper_case ? "characters in upper case" : "characters in their own case";
}

Splitting Splitting::parse(std::string_view text) {
  if (text.starts_with(kTokensBetween)) {
    text.remove_prefix(kTokensBetween.size());
    return {Split::tokens, std::string(text.substr(0, text.size() - 1))};
  }
  for (const Splitting& plain :
       {Splitting{Split::tokens}, Splitting{Split::characters},
        Splitting{Split::characters, "", true}, Splitting{Split::characters, "", false}}) {
    if (plain.text() == text) return plain;
  }
  return {};
}

}  // namespace nerode
