#include "nerode/formats/automaton_file.hpp"

#include <gtest/gtest.h>

#include "formats/listed_automaton.hpp"
#include "formats/reading.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/random_dfa.hpp"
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
    return error.what();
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
       }) {
    EXPECT_EQ(automaton_in(file), expected) << file;
  }
}

TEST(AutomatonFile, OtherMachinesAreRefusedByName) {
  const auto graph = [](const std::string& body) {
    return "digraph {\n__start0 -> p\n" + body + "}";
  };
  EXPECT_TRUE(says(refusal_of(graph("p -> p [label=\"a/1\"]")), {":3:", "Mealy"}));
  EXPECT_TRUE(says(refusal_of(graph("p [label=\"p|1\"] p -> p [label=a]")), {"Moore"}));
  EXPECT_TRUE(
      says(refusal_of(graph("p -> p [label=a]\np -> q [label=a]")), {":4:", "NFA", "line 3"}));
  EXPECT_TRUE(says(refusal_of(graph("p -> q [label=ε]")), {":3:", "NFA"}));
  EXPECT_TRUE(says(refusal_of(graph("__start1 -> q")), {":3:", "NFA"}));
  EXPECT_TRUE(says(refusal_of("0 1 a x\n"), {":1:", "Mealy"}));
  EXPECT_TRUE(says(refusal_of("0 1 <eps> <eps>\n"), {":1:", "NFA"}));
  EXPECT_TRUE(says(refusal_of("0 1 a\n0 0 a\n"), {":2:", "NFA"}));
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
