// A random sample, written in each format and as people save it, is read back equal or refused.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <functional>

#include "formats/reading.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

using Tokens = std::vector<std::string>;

/// One row to write.
struct Example {
  std::size_t number;
  Tokens tokens;
  std::string label;
  /// Its characters in a run where that is possible, or else its tokens between spaces.
  std::string spelling;
};

struct Writer {
  std::string name;
  std::string header;  ///< {0} is the number of strings, and {1} that of symbols.
  std::function<std::string(const Example&)> row;
  bool labelled = true;
  bool skips_blank_rows = true;
};

std::string joined(const Tokens& tokens, std::string_view separator) {
  return fmt::format("{}", fmt::join(tokens, separator));
}

std::string event_rows(const Example& example) {
  std::string rows =
      example.tokens.empty() ? fmt::format("c{},,{}\n", example.number, example.label) : "";
  for (const std::string& token : example.tokens)
    rows += fmt::format("c{},{},{}\n", example.number, token, example.label);
  rows.pop_back();
  return rows;
}

std::vector<Writer> all_writers() {
  const auto with = [](const char* pattern) {
    return [pattern](const Example& example) {
      const std::string list =
          example.tokens.empty() ? "[]" : "['" + joined(example.tokens, "', '") + "']";
      return fmt::format(fmt::runtime(pattern), fmt::arg("n", example.number),
                         fmt::arg("s", example.spelling), fmt::arg("label", example.label),
                         fmt::arg("tokens", joined(example.tokens, " ")),
                         fmt::arg("length", example.tokens.size()), fmt::arg("list", list));
    };
  };
  return {{"in.csv", "", with("{s},{label}")},
          {"in.csv", "string,label\n", with("{s},{label}")},
          {"in.csv", "My runs;;\n\nID;Class;Sequence\n", with("{n};{label};\"{s}\"")},
          {"in.csv", ",text,target\n", with("{n},{s},{label}")},
          {"in.tsv", "", with("{label}\t{s}")},
          {"in.csv", "sequence,label\n", with("\"{list}\",{label}")},
          {"in.csv", "case,activity,label\n", event_rows},
          {"in.txt", "{0} {1}\n", with("{label} {length} {tokens}")},
          {"in.txt", "{0} {1}:0\n", with("{label} {length} {tokens}")},
          {"in.txt", "{0} {1}\n", with("{length} {tokens}"), false},
          {"in.csv", "id,word\n", with("{n},{s}"), false},
          {"in.csv", "string\n", with("{s}"), false, false},
          {"in.txt", "", with("{s}"), false, false},
          {"in.txt", "", with("{list}"), false, false},
          {"in.txt", "",
           [](const Example& example) {
             return (parse_label(example.label) == Label::positive ? "+ " : "- ") +
                    example.spelling;
           }},
          {"in.fa", "", with(">{label}\n{s}")}};
}

Sample random_sample(const Alphabet& alphabet, Random& random) {
  // A first string of two symbols shows how they are parted, and the first two labels differ.
  Strings strings = random_strings(1, alphabet.size(), 2, 5, random);
  const Strings more =
      random_strings(3 + random.below(30), alphabet.size(), 0, 1 + random.below(9), random);
  std::vector labels = {Label::positive, Label::negative};
  for (std::size_t row = 0; row < more.size(); ++row) strings.push_back(more[row]);
  while (labels.size() < strings.size()) labels.push_back(label_of(random.coin()));
  return {alphabet, std::move(strings), std::move(labels)};
}

std::string written(const Sample& sample, const Writer& writer, Random& random) {
  constexpr std::array<std::array<const char*, 2>, 3> kLabels = {
      {{"0", "1"}, {"False", "TRUE"}, {"no", "Yes"}}};
  const auto& labels = kLabels[random.below(kLabels.size())];
  std::string text =
      fmt::format(fmt::runtime(writer.header), sample.size(), sample.alphabet().size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    Example example{row,
                    {},
                    labels[sample.labels()[row] == Label::positive ? 1 : 0],
                    sample.alphabet().spell(sample[row])};
    for (const Symbol symbol : sample[row])
      example.tokens.push_back(sample.alphabet().text(symbol));
    text +=
        writer.row(example) + (writer.skips_blank_rows && random.below(20) == 0 ? "\n\n" : "\n");
  }
  std::string saved = random.coin() ? "\xEF\xBB\xBF" : "";
  const std::string_view line_end = random.coin() ? "\r\n" : "\n";
  for (const char character : text)
    saved += character == '\n' ? line_end : std::string_view(&character, 1);
  return saved;
}

TEST(RoundTrip, EveryFormatIsReadBackEqualOrRefused) {
  const std::vector alphabets = {letters("AB"),
                                 numbers(2),
                                 numbers(10),
                                 numbers(30),
                                 Alphabet({"É", "語", "+"}),
                                 Alphabet({"open", "read", "close"}),
                                 Alphabet({"accept", "reject", "0", "go"})};
  const std::vector<Writer> writers = all_writers();
  std::size_t readings = 0;
  std::size_t refusals = 0;
  for (std::uint64_t seed = 0; seed < 140; ++seed) {
    Random random(seed, "round trip");
    const Alphabet& alphabet = alphabets[seed % alphabets.size()];
    const Sample sample = random_sample(alphabet, random);
    const std::string unlabelled = shown(Sample(alphabet, sample.strings()));
    for (const Writer& writer : writers) {
      const std::string file = written(sample, writer, random);
      for (const bool predicting : {false, true}) {
        const std::string read =
            outcome(file, predicting ? for_model(alphabet.texts()) : for_matrix(), writer.name);
        ++readings;
        if (read.starts_with("error: ")) {
          ++refusals;
          EXPECT_TRUE(says(read, {"--"})) << file;
        } else {
          EXPECT_EQ(read.substr(0, read.find(" | ")),
                    writer.labelled && !predicting ? shown(sample) : unlabelled)
              << predicting << '\n'
              << file;
        }
      }
    }
  }
  EXPECT_LT(refusals * 50, readings);
}

}  // namespace
}  // namespace nerode::testing
