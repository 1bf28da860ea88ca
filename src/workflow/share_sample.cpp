#include "workflow/share_sample.hpp"

#include "cluster/message.hpp"

namespace nerode {

Sample share_sample(Sample sample, Ranks& ranks) {
  if (ranks.size() == 1) return sample;
  MessageWriter out;
  out.put(sample.alphabet().size());
  for (const std::string& text : sample.alphabet().texts()) out.put_array(text);
  out.put_array(sample.strings().symbols()).put_array(sample.strings().offsets());
  out.put(sample.traces()).put(sample.labelling().size());
  for (const std::string& name : sample.labelling().names()) out.put_array(name);
  const Bytes bytes = ranks.broadcast(out.put_array(sample.outputs()).take());
  if (ranks.is_root()) return sample;

  MessageReader in(bytes);
  std::vector<std::string> texts(in.get<std::size_t>());
  for (std::string& text : texts) text = in.get_array<std::string>();
  const auto symbols = in.get_array<std::vector<Symbol>>();
  const auto offsets = in.get_array<std::vector<std::size_t>>();
  Strings strings;
  strings.reserve(offsets.size(), symbols.size());
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    strings.push_back(Word(symbols).subspan(offsets[i - 1], offsets[i] - offsets[i - 1]));
  }
  const auto traces = in.get<Traces>();
  std::vector<std::string> names(in.get<std::size_t>());
  for (std::string& name : names) name = in.get_array<std::string>();
  return {Alphabet(std::move(texts)),
          std::move(strings),
          in.get_array<std::vector<Label>>(),
          {},
          Labelling(std::move(names), traces)};
}

}  // namespace nerode
