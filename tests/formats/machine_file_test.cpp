#include "formats/listed_automaton.hpp"
#include "formats/reading.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/automata/minimise.hpp"
#include "nerode/formats/write_sample.hpp"
#include "support/machines.hpp"

namespace nerode::testing {
namespace {

Dfa machine_in(const std::string& file) { return parse_dot(Text("in", file)).dfa; }

std::vector<std::string> awkward_names() {
  return {"a/b",   "x | y", "{z}", "\"q\"", "back\\n", "&amp;",
          "a & b", "<br>",  "->",  "label", "é, ü",    "it's"};
}

Labelling awkward_labels(std::size_t count, Traces traces, Random& random) {
  std::vector<std::string> names = awkward_names();
  random.shuffle(names);
  names.resize(count);
  return Labelling(names, traces);
}

TEST(MachineFile, AnyMachineSurvivesDot) {
  Random random(1, "machine files");
  for (std::size_t round = 0; round < 120; ++round) {
    Dfa dfa = random_dfa(Alphabet(awkward_names()), 5, random,
                         awkward_labels(2 + round % 4, kEveryKindOfLabel[round % 3], random));
    if (round % 5 == 0) dfa = minimise(with_gaps(dfa, random));
    if (round % 3 == 0 && round % 5 != 0 && !dfa.labelling().binary())
      dfa.set_fallback(nth_label(1));
    const Dfa again = machine_in(dot_text(dfa));
    ASSERT_TRUE(equivalent(again, dfa)) << dot_text(dfa);
    ASSERT_EQ(again.labelling().traces(), dfa.labelling().traces());
    ASSERT_EQ(again.labelling().name(again.fallback()), dfa.labelling().name(dfa.fallback()))
        << dot_text(dfa);
  }
}

TEST(MachineFile, AnyLabelledSampleSurvivesATable) {
  Random random(1, "machine samples");
  for (std::size_t round = 0; round < 60; ++round) {
    const Traces traces = kEveryKindOfLabel[round % 3];
    const Dfa dfa =
        random_dfa(round % 2 == 0 ? letters("abc") : Alphabet(awkward_names()), 30, random,
                   round % 4 < 2 ? classes(4, traces) : awkward_labels(4, traces, random));
    const Sample sample =
        dfa.labelled({dfa.alphabet(), random_strings(300, dfa.symbols(), 1, 9, random)});
    const Sample again = parse_sample(Text("in", csv_text(sample)), {}, {});
    ASSERT_EQ(again.strings(), sample.strings());
    ASSERT_EQ(again.traces(), traces);
    const std::vector<Label> places = again.labelling().places_in(sample.labelling());
    ASSERT_TRUE(std::ranges::equal(again.outputs(), sample.outputs(), {},
                                   [&](Label label) { return translated(label, places); }));
  }
}

std::string run_of(const std::string& file, const std::string& inputs) {
  const Dfa dfa = machine_in("digraph { __start0 -> p; " + file + " }");
  std::string text;
  for (const Label label : dfa.outputs(sample_of("ab", {inputs}), dfa.labelling().traces()))
    text.append(dfa.labelling().name(label)) += ';';
  return text;
}

TEST(MachineFile, OtherToolsMachinesAreRead) {
  EXPECT_EQ(
      run_of(R"(p -> q [label="a/x"] p -> p [label="b/y/z"] q -> p [label="a / x y"])", "baaab"),
      "y/z;x;x y;x;?;");
  EXPECT_EQ(run_of("p -> p [label=<a | b<br />x / y>]", "ab"), "x / y;x / y;");
  EXPECT_EQ(
      run_of(R"(p [label="0 / off"] q [label="1 / on"] p -> q [label=a] q -> p [label="a,b"])",
             "abb"),
      "off;on;off;?;");
  EXPECT_EQ(run_of(R"(p [label="p|red"] q [label="{ q | green }"] p -> q [label=a])", "a"),
            "red;green;");
}

TEST(MachineFile, AMooreMachineOfYesAndNoEqualsItsDfa) {
  const std::string edges = " p -> q [label=a] q -> p [label=a] __start0 -> p }";
  EXPECT_TRUE(
      equivalent(machine_in(R"(digraph { p [label="p|reject"] q [label="q|accept"])" + edges),
                 machine_in("digraph { q [shape=doublecircle]" + edges)));
}

TEST(CsvText, KeepsTokensThatStandAlone) {
  const Sample sample = parse_sample(Text("in", "2 2\n1 1 go\n0 1 stop\n"), {}, {});
  EXPECT_EQ(parse_sample(Text("written", csv_text(sample)), {}, {}).alphabet().texts(),
            (std::vector<std::string>{"go", "stop"}));
}

}  // namespace
}  // namespace nerode::testing
