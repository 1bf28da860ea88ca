#include "nerode/benchmark/languages.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

namespace nerode {
namespace {

struct Definition {
  std::string_view table;  ///< For each state, its targets on a, b and perhaps c.
  std::string_view accepting;
};

constexpr std::array<Definition, 15> kDefinitions = {{
    {"01 11", "0"},                // L1: a*
    {"12 20 22", "0"},             // L2: (ab)*
    {"01 20 34 21 44", "013"},     // L3: no odd run of a's directly after an odd run of b's
    {"10 20 30 33", "012"},        // L4: no aaa
    {"12 03 30 21", "0"},          // L5: even a's, even b's
    {"12 20 01", "0"},             // L6: a's minus b's is 0 mod 3
    {"01 21 23 43 44", "0123"},    // L7: a*b*a*b*
    {"01 22 22", "1"},             // L8: a*b
    {"123 124 444 423 444", "2"},  // L9: (a* + c*)b
    {"12 03 34 33 35 32", "05"},   // L10: (aa)*(bbb)*
    {"12 03 30 21", "2"},          // L11: even a's, odd b's
    {"12 03 22 22", "3"},          // L12: a(aa)*b
    {"10 01", "0"},                // L13: even a's
    {"12 03 23 33", "2"},          // L14: (aa)*ba*
    {"123 431 342 333 333", "4"},  // L15: bc*b + ac*a
}};

Dfa dfa_of(const Definition& definition) {
  const std::size_t symbols = definition.table.find(' ');
  std::vector<std::string> letters = {"a", "b", "c"};
  letters.resize(symbols);
  Dfa dfa(Alphabet(std::move(letters)), (definition.table.size() + 1) / (symbols + 1));
  for (State state = 0; state < dfa.states(); ++state) {
    for (Symbol symbol = 0; symbol < symbols; ++symbol) {
      dfa.set_next(state, symbol, definition.table[state * (symbols + 1) + symbol] - '0');
    }
  }
  for (const char digit : definition.accepting) dfa.set_accepting(digit - '0', true);
  return dfa;
}

}  // namespace

std::span<const Language> dupont_languages() {
  static const std::vector<Language> languages = [] {
    std::vector<Language> made;
    for (const Definition& definition : kDefinitions) {
      const Dfa dfa = dfa_of(definition);
      made.push_back({.name = fmt::format("L{}", made.size() + 1),
                      .dfa = dfa,
                      .hidden = dfa.states() <= 4 ? 3U : 4U,
                      .test_length = dfa.symbols() == 2 ? 9U : 7U});
    }
    return made;
  }();
  return languages;
}

}  // namespace nerode
