#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/listed_automaton.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

/// HFST's spellings of the symbols that would split a line.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kAttEscapes = {
    {{" ", "@_SPACE_@"}, {"\t", "@_TAB_@"}}};

bool is_att_epsilon(std::string_view symbol) {
  return symbol == "<eps>" || symbol == "<epsilon>" || symbol == "@0@" ||
         symbol == "@_EPSILON_SYMBOL_@";
}

/// foma and HFST have symbols that match any other, and flags that read nothing.
bool is_att_wildcard(std::string_view symbol) {
  const bool flag =
      symbol.size() > 4 && symbol[0] == '@' && symbol[2] == '.' && symbol.back() == '@';
  return flag || (symbol.starts_with("@_") && symbol.ends_with("_SYMBOL_@"));
}

using AttFields = std::array<std::string_view, 6>;

AttFields att_fields(std::string_view line) {
  AttFields fields;
  for (std::string_view& field : fields) field = take_token(line);
  return fields;
}

/// A fourth field is an acceptor's weight or a transducer's output. Whole numbers alone could be
/// either, and count as outputs; but OpenFst leaves out only a weight.
bool fourth_fields_are_weights(const Text& text) {
  bool sure = false;
  for (Lines lines(text.contents()); lines.next_filled();) {
    const AttFields fields = att_fields(lines.line());
    if (!fields[4].empty() || (!fields[3].empty() && !is_weight(fields[3]))) return false;
    sure |= !fields[2].empty() && fields[3] != fields[2] && !parse_count(fields[3]);
  }
  return sure;
}

void add_att_edge(const Text& text, const AttFields& fields, std::size_t line,
                  ListedAutomaton& automaton) {
  std::string_view symbol = fields[2];
  if (!fields[3].empty() && fields[3] != symbol) {
    text.fail(line,
              fmt::format("this is a transducer, and AT&T text is read as a DFA only; a Mealy "
                          "machine can be in DOT. It "
                          "reads {} and writes {}. If that is a weight, give it a decimal point",
                          quoted_excerpt(symbol), quoted_excerpt(fields[3])));
  }
  if (is_att_epsilon(symbol)) {
    text.fail(line, "this is an NFA, and a DFA is needed: the transition reads no symbol");
  }
  if (is_att_wildcard(symbol)) {
    text.fail(
        line,
        fmt::format("{} is a special symbol of foma and HFST, which a DFA cannot have; compile the "
                    "automaton over a fixed alphabet and without flags",
                    quoted_excerpt(symbol)));
  }
  for (const auto& [plain, escaped] : kAttEscapes) {
    if (symbol == escaped) symbol = plain;
  }
  const State source = automaton.state_named(fields[0]);
  if (fields[4] != "Infinity")
    automaton.add_edge(source, symbol, automaton.state_named(fields[1]), line);
}

std::string_view att_spelling(std::string_view symbol) {
  for (const auto& [plain, escaped] : kAttEscapes) {
    if (symbol == plain) return escaped;
  }
  if (is_att_epsilon(symbol) || is_att_wildcard(symbol) ||
      symbol.find_first_of(" \t\r\n") != std::string_view::npos) {
    throw InputError(fmt::format("AT&T text cannot hold the symbol {}; write a .dot file instead",
                                 quoted_excerpt(symbol)));
  }
  return symbol;
}

}  // namespace

Dfa parse_att(const Text& text, const Context& context) {
  const bool weights = fourth_fields_are_weights(text);
  bool lists_final_states = false;
  ListedAutomaton automaton(text);
  Lines lines(text.contents());
  if (!lines.next_filled()) text.fail(0, "it holds no automaton");
  do {
    AttFields fields = att_fields(lines.line());
    if (weights) std::swap(fields[3], fields[4]);
    const bool is_edge = !fields[2].empty();
    if (!parse_count(fields[0]) || (is_edge && !parse_count(fields[1])) || !fields[5].empty()) {
      text.fail(lines.number(),
                "this is no automaton: AT&T text has lines 'SOURCE TARGET SYMBOL "
                "[SYMBOL]' and 'FINAL_STATE', with states as numbers");
    }
    if (is_edge) {
      add_att_edge(text, fields, lines.number(), automaton);
    } else {
      const State state = automaton.state_named(fields[0]);
      if (fields[1] != "Infinity") automaton.accept(state);
      lists_final_states = true;
    }
  } while (lines.next_filled());
  if (!lists_final_states)
    context.note(text.about(0, "no line names a final state, so every string is rejected"));
  return automaton.to_dfa(context);
}

std::string att_text(const Dfa& dfa) {
  if (!dfa.labelling().binary()) {
    throw InputError(fmt::format(
        "AT&T text holds two classes, and there are {}; write a .dot or .h5 file instead",
        dfa.labelling().text()));
  }
  std::string text;
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < dfa.symbols(); ++symbol) {
      const State target = dfa.next(state, symbol);
      if (target == kNoState) continue;
      text += fmt::format("{0}\t{1}\t{2}\t{2}\n", state, target,
                          att_spelling(dfa.alphabet().text(symbol)));
    }
    if (dfa.accepting(state)) text += fmt::format("{}\n", state);
    // The first line names the start. An infinite weight does so without making it final.
    if (text.empty()) text = "0\tInfinity\n";
  }
  return text;
}

std::string att_symbol_table(const Alphabet& alphabet) {
  std::string text = "<eps>\t0\n";
  for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
    text += fmt::format("{}\t{}\n", att_spelling(alphabet.text(symbol)), symbol + 1);
  }
  return text;
}

}  // namespace nerode
