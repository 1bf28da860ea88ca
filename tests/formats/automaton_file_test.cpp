#include <gtest/gtest.h>

#include "formats/listed_automaton.hpp"
#include "formats/reading.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/random_dfa.hpp"
#include "nerode/core/option.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

Dfa automaton_in(std::string_view contents) {
  return read_automaton(ScratchFile("automaton", contents).path);
}

std::string refusal_of(std::string_view contents) {
  try {
    automaton_in(contents);
  } catch (const InputError& error) {
    return with_flags(error.what());
  }
  return "read";
}

TEST(AutomatonFile, AwkwardSymbolsSurvive) {
  const Alphabet plain({"a\"b", "<go>", "a/b", "#", "a,b", "a", "b", "\\", "\\n", "&amp;", "ε", " ",
                        "*/", "\"", "->", "\\\"", "é"});
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed, "awkward");
    const Dfa dfa = random_dfa(plain, 1 + random.below(6), random);
    EXPECT_TRUE(equivalent(automaton_in(att_text(dfa)), dfa));
    const Dfa wider = random_dfa(plain.united_with(Alphabet({"\n", "\r", "a b"})), 3, random);
    EXPECT_EQ(automaton_in(dot_text(wider)), wider);
    EXPECT_THROW(att_text(wider), InputError);
  }
}

TEST(AutomatonFile, TheEmptyLanguageSurvives) {
  Dfa nothing(Alphabet({"a/b"}), 2);
  nothing.set_next(1, 0, 1);
  EXPECT_EQ(automaton_in(dot_text(nothing)), nothing);
  nothing.set_accepting(1, true);
  EXPECT_EQ(automaton_in(att_text(nothing)), nothing);
}

TEST(AutomatonFile, OtherToolsDialectsAgree) {
  Dfa expected(letters("abc"), 2);
  expected.set_next(0, 0, 1);
  expected.set_next(1, 1, 0);
  expected.set_next(1, 2, 0);
  expected.set_accepting(1, true);
  for (const char* file : {
           "digraph g {\nq [shape=\"doublecircle\" label=\"1\"];\nq -> p [label=b];\n"
           "q->p[label=\"c\"]\np -> q [label=a];\n__start0 [label=\"\"];\n__start0 -> p;\n}",
           "/* drawn */ strict DiGraph { rankdir=LR; node [shape=doublecircle]; 2; // final\n"
           "node [shape=circle] I -> 1; 1:e -> 2 [label=<a>] 2 -> 1 [label=\"b,\" + \" c\"] }",
           "digraph { subgraph s { edge [label=a]; \"p 0\" -> q } q [peripheries=2]\n"
           "i [shape=point] i -> \"p 0\" q -> \"p 0\" [label=\"b\\nc\"] }",
           "7\t3\ta\ta\n3\t7\tb\tb\t0.5\n3 7 c\n3\t0\n",
           "0 1 a 0.25\n1 0 b 3\n1 0 c\n1 1 a Infinity\n1 1.5\n",
           "digraph { i -> 0; 1 [shape=doublecircle] 0 -> 1 [label=\" a \"] 1 -> 0 [label=\"b, c "
           "\"] }",
           "digraph FST { 4 [label=\"4\", style=bold] 5 [label=\"5/2\", shape=doublecircle]\n"
           "4 -> 5 [label=\"a:a/0.5\"] 5 -> 4 [label=\"b/1\"] 5 -> 4 [label=c] }",
           "digraph { I -> 0; 0 [label=\"0 #9 fin: 0:3 , 1:1 , \n path: 1:8 , \"] 0 -> 1 "
           "[label=\"a 4\"]\n"
           "1 [label=\"1 #4 fin: 1:4 , \n path: 0:7 , \"] 1 -> 0 [label=\"b \"] 1 -> 0 [label=\"c "
           "\"] }",
       }) {
    EXPECT_EQ(automaton_in(file), expected) << file;
  }
}

TEST(AutomatonFile, OtherMachinesAreRefusedByName) {
  const auto graph = [](const std::string& body) {
    return "digraph {\n__start0 -> p\n" + body + "}";
  };
  EXPECT_TRUE(says(refusal_of(graph("p -> p [label=\"a/1\"]\np -> p [label=\"a/2\"]")),
                   {":4:", "not deterministic", "line 3"}));
  EXPECT_TRUE(says(refusal_of(graph("p [label=\"p|red\"] p -> q [label=a]")), {"Moore", "'q'"}));
  EXPECT_TRUE(
      says(refusal_of(graph("p -> p [label=a]\np -> q [label=a]")), {":4:", "NFA", "line 3"}));
  EXPECT_TRUE(says(refusal_of(graph("p -> q [label=ε]")), {":3:", "NFA"}));
  EXPECT_TRUE(says(refusal_of(graph("__start1 -> q")), {":3:", "NFA"}));
  EXPECT_TRUE(says(refusal_of("0 1 a x\n"), {":1:", "Mealy"}));
  EXPECT_TRUE(says(refusal_of("0 1 <eps> <eps>\n"), {":1:", "NFA"}));
  EXPECT_TRUE(says(refusal_of("0 1 a\n0 0 a\n"), {":2:", "NFA"}));
}

TEST(AutomatonFile, NothingBecomesTheEmptyLanguageInSilence) {
  EXPECT_TRUE(
      says(refusal_of("digraph { i -> p; p [color=green] p -> p [label=a] }"), {"accepting"}));
  EXPECT_TRUE(
      says(refusal_of("digraph { i -> p; p [label=\"0 #1 fin: cat:1 ,\"] }"), {"FlexFringe"}));
  EXPECT_TRUE(says(refusal_of("0 0 @_UNKNOWN_SYMBOL_@ @_UNKNOWN_SYMBOL_@\n0\n"), {":1:", "foma"}));
  EXPECT_TRUE(says(refusal_of("0 0 a 1\n0\n"), {":1:", "transducer", "weight"}));
  std::string notes;
  const Context context{.note = [&](std::string_view note) { notes += note; }};
  parse_att(Text("in", "0 0 a\n"), context);
  EXPECT_TRUE(says(notes, {"every string is rejected"}));
  const Dfa late = parse_att(Text("in", "1 1 x\n0 1 y\n1\n"), context);
  EXPECT_TRUE(late.accepting(0));
  EXPECT_TRUE(says(notes, {"the start is state '1'", "'0', cannot be reached"}));
}

TEST(AutomatonFile, DotKeepsTheSplitting) {
  for (const Splitting& splitting :
       {Splitting{}, Splitting{Split::tokens}, Splitting{Split::tokens, "->\"'"},
        Splitting{Split::characters, "", true}, Splitting{Split::characters, "", false}}) {
    EXPECT_EQ(parse_dot(Text("in", dot_text(Dfa(), splitting))).splitting, splitting);
  }
}

TEST(AutomatonFile, BrokenFilesNameTheLine) {
  EXPECT_TRUE(says(refusal_of("digraph {\np -> q [label=a]\n}"), {"no start state"}));
  EXPECT_TRUE(says(refusal_of("digraph {\np -> q [label=a]\n"), {":3:", "its end"}));
  EXPECT_TRUE(says(refusal_of("digraph {\np [label=\"a]\n}"), {":2:", "never ends"}));
  EXPECT_TRUE(says(refusal_of("ab,1\n"), {":1:", "no automaton"}));
  EXPECT_TRUE(says(refusal_of("digraph " + std::string(200000, '{')), {"its end"}));
}

}  // namespace
}  // namespace nerode::testing
