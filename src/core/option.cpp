#include "nerode/core/option.hpp"

#include <fmt/format.h>

namespace nerode {

bool parse_switch(std::string_view text) {
  if (text == "true" || text == "yes") return true;
  if (text == "false" || text == "no") return false;
  throw InputError(fmt::format("'{}' is neither yes nor no", text));
}

std::string spell_options(std::string_view message, const OptionSpeller& spell) {
  constexpr std::string_view kOpen = "‹";
  constexpr std::string_view kClose = "›";
  std::string spelled;
  for (std::size_t close = 0; (close = message.find(kClose)) != message.npos;) {
    const std::size_t open = std::min(message.rfind(kOpen, close), close);
    const std::string_view inside =
        open < close ? message.substr(open + kOpen.size(), close - open - kOpen.size()) : "";
    const std::string_view name = inside.substr(0, inside.find(' '));
    // The marks may also be symbols in a user's text.
    if (name.size() > 2 && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == name.npos) {
      spelled += message.substr(0, open);
      spelled += spell(name, inside.substr(std::min(name.size() + 1, inside.size())));
    } else {
      spelled += message.substr(0, close + kClose.size());
    }
    message.remove_prefix(close + kClose.size());
  }
  return spelled.append(message);
}

std::string with_flags(std::string_view message) {
  return spell_options(message, [](std::string_view name, std::string_view value) {
    return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
  });
}

}  // namespace nerode
