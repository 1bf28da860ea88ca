// libFuzzer's entry for the parser that the environment's NERODE_FUZZ names. See run.sh.

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "formats/listed_automaton.hpp"
#include "formats/parsers.hpp"
#include "nerode/automata/compare.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/write_sample.hpp"

namespace nerode {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

/// Whatever is read must come back from its own DOT.
void fuzz_automaton(const Dfa& dfa) {
  const std::string dot = dot_text(dfa);
  try {
    require(equivalent(parse_dot(Text("written", dot)).dfa, dfa));
  } catch (const InputError&) {
    std::abort();
  }
  if (dfa.labelling().binary()) require(equivalent(parse_att(Text("written", att_text(dfa))), dfa));
}

/// The input's length picks the options, so that a seed is a plain file.
void fuzz_sample(std::string_view format, const Text& text, std::size_t length) {
  ReadOptions options;
  if (length % 2 == 0) set_read_option(options, "input-format", format);
  if (length % 5 == 0) options.positive_label = "a";
  if (length % 7 == 0) options.header = length % 3 == 0;
  if (length % 11 == 0) options.string_column = length % 3 == 0 ? "2" : "b";
  if (length % 13 == 0) options.label_column = length % 3 == 0 ? "1" : "none";
  options.split = static_cast<Split>(length % 3);
  options.majority_vote = length % 17 == 0;
  options.label_use = static_cast<LabelUse>(length / 3 % 3);
  if (length % 19 == 0) options.id_column = "1";
  if (length % 23 == 0) options.output_column = "2";
  if (length % 29 == 0) options.classes = 3;
  if (length % 31 == 0) options.expected.labelling = Labelling({"a", "b", "2"});
  if (length % 9 == 0) options.separator = length % 4 < 2 ? "," : "->";
  if (length / 4 % 3 == 0)
    options.expected.alphabet = Alphabet({"a", "1", length / 12 % 2 == 0 ? "b" : "go"});
  const Sample sample = parse_sample(text, options, {});
  if (sample.size() == 0 || sample.alphabet().size() == 0) return;

  options = {};
  const bool fits = fits_abbadingo(sample);
  if (!fits && sample.strings().symbols().empty()) return;
  if (sample.traces() == Traces::none) options.expected.labelling = sample.labelling();
  if (!fits) options.output_column = sample.traces() == Traces::none ? "none" : "2";
  options.format = fits ? InputFormat::abbadingo : InputFormat::table;
  const Sample again =
      parse_sample(Text("written", fits ? abbadingo_text(sample) : csv_text(sample)), options, {});
  require(again.outputs() == sample.outputs());
  require(again.over(sample.alphabet()).strings() == sample.strings());
}

}  // namespace
}  // namespace nerode

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nerode;
  static const std::string_view parser = std::getenv("NERODE_FUZZ");
  try {
    const Text text("fuzzed", {data, data + size});
    if (parser == "dot") {
      fuzz_automaton(parse_dot(text).dfa);
    } else if (parser == "att") {
      fuzz_automaton(parse_att(text));
    } else {
      fuzz_sample(parser, text, size);
    }
  } catch (const InputError&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
