#include "nerode/formats/automaton_file.hpp"

#include "formats/listed_automaton.hpp"

namespace nerode {

bool is_automaton_path(std::string_view path) { return has_ending(path, {".dot", ".gv", ".att"}); }

AutomatonFile read_automaton_file(const std::string& path, const Context& context) {
  const Text text = Text::load(path, context);
  Lines lines(text.contents());
  if (!lines.next_filled()) text.fail(0, "it holds no automaton");
  std::string_view first = lines.line();
  const bool starts_with_state = parse_count(take_token(first)).has_value();
  const bool att = starts_with_state || !text.contents().contains('{');
  return att ? AutomatonFile{parse_att(text, context)} : parse_dot(text, context);
}

}  // namespace nerode
