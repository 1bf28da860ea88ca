#include <gtest/gtest.h>
#include <zlib.h>

#include "formats/reading.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/formats/write_sample.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

TEST(Abbadingo, ReadsLabelsAndTheEmptyString) {
  for (const char* file : {"3 2\n1 0\n0 2 1 0\n-1 1 1\n", "3 2 7\r\n1 0 \r\n\r\n0 2  1 0\r\n-1 1 1",
                           "# made today\n3 2\n1\t0\n0\t2\t1\t0\n-1\t1\t1\n\n"}) {
    EXPECT_EQ(outcome(file), "+ -1.0 ?1") << file;
  }
  EXPECT_EQ(outcome("2 1\n1 0\n0 1 0\n"), "+ -0");
}

TEST(Abbadingo, TheHeaderDeclaresNumberedSymbolsOnly) {
  EXPECT_EQ(parse_sample(Text("in", "1 12\n1 2 10 3\n"), {}, {}).alphabet(), numbers(12));
  EXPECT_EQ(parse_sample(Text("in", "1 3\n1 2 b a\n"), {}, {}).alphabet(), letters("ab"));
  EXPECT_TRUE(says(outcome("1 2\n1 3 0 1 2\n"), {"+0.1.2", "promises 2 symbols"}));
  EXPECT_TRUE(says(outcome("1 99999999999\n1 2 0 1\n"), {"error: in:1", "limit"}));
}

TEST(Abbadingo, ExtraRowsWarnAndMissingOnesFail) {
  EXPECT_TRUE(says(outcome("1 2\n1 2 0 1\n0 1 1\n"), {"+0.1 -1 | in:1", "promises 1"}));
  EXPECT_TRUE(says(outcome("3 2\n1 2 0 1\n0 1 1\n"), {"error: in:1", "cut short"}));
  EXPECT_TRUE(says(outcome("2 2\n1 2 0 1\n0 3 1"), {"error: in:3", "cut short"}));
  EXPECT_TRUE(says(outcome("5 2\n"), {"error: in:1", "cut short"}));
  EXPECT_TRUE(says(outcome("3 2\n1 3 0 1\n0 1 1\n1 2 0 0\n"), {"error: in:2", "length"}));
  EXPECT_TRUE(
      says(outcome("1 2 0 1\n0 1 1\n1 2 0 0\n0 3 1 1 1\n"), {"error: in:1", "starts with"}));
}

TEST(Stamina, ReadsTokensOfSeveralDigits) {
  EXPECT_EQ(outcome("+ 10 2\n- \n-\n? 33\n"), "+10.2 - - ?33");
  EXPECT_EQ(outcome("+ 021\n- 2\n+ 33\n"), "+0.2.1 -2 +3.3");
  EXPECT_EQ(outcome("+ ab\n- ba\n"), "+a.b -b.a");
  EXPECT_TRUE(says(outcome("yes a b\nno b\n"), {"+a.b -b | ", "taken for the label"}));
  EXPECT_TRUE(says(outcome("go on 1\non go on 0\n1\n"), {"+go.on -on.go.on + | ", "last token"}));
  EXPECT_EQ(outcome("1 0 1\n0 1\n", {{"input-format", "stamina"}}), "+0.1 -1");
}

TEST(PlainLines, StayAsTyped) {
  EXPECT_EQ(outcome("007\nNA\n\n1e3\nné\n"), "?0.0.7 ?N.A ? ?1.e.3 ?n.é");
  EXPECT_EQ(outcome("(0 )0\n\n(1\n"), "?(0.)0 ? ?(1");
  EXPECT_EQ(outcome("a b\n c\n", {{"split", "characters"}}), "?a. .b ? .c");
  EXPECT_EQ(outcome("ab \n ba\n"), "?a.b ?b.a");
}

TEST(PlainLines, AreNotTakenForOtherFormats) {
  EXPECT_EQ(outcome("1 1\n0 0\n1 0\n0 1 1\n"), "?1.1 ?0.0 ?1.0 ?0.1.1");
  EXPECT_EQ(outcome("+ - +\n- -\n"), "?+.-.+ ?-.-");
  EXPECT_EQ(outcome("><\n<>\n"), "?>.< ?<.>");
  EXPECT_EQ(outcome("a,b\nab\na,,b\nb\n"), "?a.,.b ?a.b ?a.,.,.b ?b");
  EXPECT_EQ(outcome("x\ny\nxy\n"), "?x ?y ?x.y");
  EXPECT_EQ(outcome("0\n1\n"), "?0 ?1");
}

TEST(PlainLines, OneStraySpaceIsAnError) {
  EXPECT_TRUE(says(outcome("abab\nab ba\nbb\naab\n"), {"error: in:2", "--split"}));
  EXPECT_EQ(outcome("go\ngo on\non\ngo\n"), "?go ?go.on ?on ?go");
}

TEST(PlainLines, SplitAsTheModelDoes) {
  ReadOptions options;
  options.expected.alphabet = Alphabet({"open", "close"});
  EXPECT_EQ(outcome("open\nclose\n", options), "?open ?close");
  options.expected.alphabet = letters("a ");
  EXPECT_EQ(outcome("a a\n", options), "?a. .a");
}

TEST(EmptyString, SurvivesEverySpelling) {
  for (const std::string mark : {"", "\"\"", "ε", "λ", "<eps>"}) {
    EXPECT_TRUE(outcome("ab\n" + mark + "\nb\n").starts_with("?a.b ? ?b")) << mark;
    EXPECT_TRUE(outcome(mark + ",1\nab,0\n").starts_with("+ -a.b")) << mark;
    EXPECT_TRUE(outcome("TRUE\t" + mark + "\nFALSE\tab\n").starts_with("+ -a.b")) << mark;
  }
  EXPECT_EQ(outcome("ε\nαε\n"), "?ε ?α.ε");
  EXPECT_TRUE(says(outcome("a\n\n"), {"?a ? | in:2", "blank last line"}));
}

TEST(Fasta, JoinsWrappedLinesAndReadsLabelsFromHeaders) {
  EXPECT_EQ(outcome(">1\nAC\ngt\n\n>0\n>1\nT\n"), "+A.C.G.T - +T");
  EXPECT_EQ(outcome(">chr1:5-6 +\nAc\n", {{"keep-case", "yes"}}), "?A.c");
  EXPECT_EQ(outcome(">1\nA\n>2\nC\n>3\nG\n"), "?A ?C ?G");
  EXPECT_EQ(outcome(">bound\nA\n>free\nC\n", {{"positive", "bound"}}), "+A -C");
  EXPECT_TRUE(says(outcome(">0\nA\n>1\nC\n>2\nG\n>1\nT\n>0\nAA\n>1\nAC\n>0\nAT\n"),
                   {"error: in:5", "more than two"}));
}

TEST(SecondFile, GivesLabelsAndBlankLinesAreStrings) {
  const ScratchFile labels("labels", "1\r\n0\r\nyes\r\n\r\n");
  EXPECT_EQ(outcome("\n1 0\n\n", {{"labels", labels.path}}), "+ -1.0 +");
  EXPECT_EQ(outcome("a,1\nb,0\nc,1\n\n\n", {{"labels", labels.path}}), "+a -b +c");
  EXPECT_EQ(outcome("a\nb\nc\n\n\n", {{"labels", labels.path}}), "+a -b +c");
  EXPECT_EQ(outcome("3 2\n-1 0\n-1 2 0 1\n-1 1 1\n", {{"labels", labels.path}}), "+ -0.1 +1");
  EXPECT_TRUE(says(outcome("a\nb\n", {{"labels", labels.path}}), {"3 labels for the 2 strings"}));
}

TEST(SecondFile, GivesTheNegativeClassSplitAlike) {
  const ScratchFile negatives("negatives", "go\n\nstop\n");
  const Sample sample =
      parse_sample(Text("in", "go stop\n"), options_of({{"negatives", negatives.path}}), {});
  EXPECT_EQ(shown(sample), "+go.stop -go - -stop");
  EXPECT_EQ(sample.where(3), negatives.path + ":3");
}

TEST(Bytes, GzipIsUndoneAndACutIsNoticed) {
  const ScratchFile file("packed", "");
  gzFile packed = gzopen(file.path.c_str(), "wb");
  gzputs(packed, "ab,1\nb,0\n");
  gzclose(packed);
  EXPECT_EQ(shown(read_sample(file.path)), "+a.b -b");
  std::filesystem::resize_file(file.path, std::filesystem::file_size(file.path) - 6);
  EXPECT_THROW(read_sample(file.path), InputError);
  EXPECT_THROW(read_sample(file.path + "-absent"), InputError);
  EXPECT_THROW(read_sample(::testing::TempDir()), InputError);
}

TEST(Bytes, OtherEncodingsAreReadByTheirMarkOrRefused) {
  EXPECT_EQ(outcome(std::string_view("\xFF\xFE\xE9\0,\0+\0\r\0\n\0", 12)), "+é");
  EXPECT_EQ(outcome("go\u00A0on\n"), "?go.on");
  EXPECT_TRUE(says(outcome("e\u0301\n"), {"NFC"}));
  EXPECT_TRUE(says(outcome("ab\ncaf\xE9\n"), {"error: in:2", "UTF-8"}));
  EXPECT_TRUE(says(outcome(""), {"error: in", "no strings"}));
}

TEST(Symbols, AreLimitedAndNumberedByText) {
  std::string line;
  for (std::size_t token = kMaxSymbols; token > 0; --token) line += std::to_string(token - 1) + " ";
  const Sample sample = parse_sample(Text("in", line), {}, {});
  EXPECT_EQ(sample.alphabet(), numbers(kMaxSymbols));
  EXPECT_EQ(sample[0].front(), kMaxSymbols - 1);
  EXPECT_TRUE(says(outcome(line + "more"), {"error: in:1", "limit"}));
}

TEST(Labels, TheMajorityWinsAndATieIsDropped) {
  EXPECT_TRUE(says(outcome("a,1\nb,1\na,0\nb,0\na,1\nc,0\nb,?\n", {{"majority-vote", "yes"}}),
                   {"+a +a -c ?b | ", "1 outvoted and 2 tied"}));
}

TEST(Labels, LearningNeedsBothClasses) {
  const auto training = [](const char* file) -> std::string {
    try {
      return shown(training_strings(parse_sample(Text("in", file), {}, {})));
    } catch (const InputError& error) {
      return with_flags(error.what());
    }
  };
  EXPECT_EQ(training("a,1\nb,?\nc,0\n"), "+a -c");
  EXPECT_TRUE(says(training("a,1\nb,1\n"), {"in:", "only one class"}));
  EXPECT_TRUE(says(training("a\nb\n"), {"in:", "--labels"}));
}

TEST(Options, ABadOneIsNamed) {
  ReadOptions options;
  EXPECT_THROW(set_read_option(options, "split", "words"), InputError);
  EXPECT_THROW(set_read_option(options, "colour", "red"), InputError);
}

TEST(Writers, RandomSamplesComeBack) {
  for (const Alphabet& alphabet : {numbers(2), numbers(12), letters("ab,\";")}) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Random random(seed, "writers");
      std::vector<Label> labels(30);
      for (Label& label : labels) label = static_cast<Label>(static_cast<int>(random.below(3)) - 1);
      const Sample sample(alphabet, random_strings(30, alphabet.size(), 0, 8, random), labels);
      EXPECT_EQ(outcome(abbadingo_text(sample)), shown(sample));
      EXPECT_EQ(outcome(csv_text(sample)), shown(sample));
    }
  }
}

}  // namespace
}  // namespace nerode::testing
