#include "formats/trace_outputs.hpp"

#include <fmt/format.h>

#include "formats/label_words.hpp"
#include "formats/lists.hpp"
#include "formats/symbol_table.hpp"

namespace nerode {
namespace {

/// How a column of outputs is written.
struct OutputForm {
  Splitting splitting;
  bool lists = false;
  Traces traces = Traces::mealy;

  Word split(const Records& records, std::size_t row, SymbolTable& table) const {
    if (records.layout.id_column) return records.event_outputs.rows[row];
    const std::string_view cell = records.outputs[row];
    if (!lists) return table.split(cell, splitting);
    std::string tokens;
    unpack_list(cell, tokens);
    return table.split(tokens, splitting);
  }
  [[nodiscard]] std::size_t outputs_for(Word inputs) const {
    return inputs.size() + (traces == Traces::moore ? 1 : 0);
  }
};

/// The one that gives most of the first rows as many outputs as they need.
OutputForm find_output_form(const Records& records, const Strings& inputs) {
  const std::size_t rows = std::min(inputs.size(), kLinesProbed);
  const Texts probed = Texts(records.outputs).first(records.layout.id_column ? 0 : rows);
  std::vector<std::string_view> filled;
  std::ranges::remove_copy(probed, std::back_inserter(filled), "");

  std::vector<OutputForm> forms = {{{Split::tokens, records.layout.splitting.separator}},
                                   {{Split::tokens}}};
  if (std::ranges::none_of(probed, holds_blank)) forms.push_back({{Split::characters}});
  if (are_lists(filled)) forms = {{{Split::tokens, std::string(kBetweenTokens)}, true}};

  std::pair<std::size_t, OutputForm> best = {0, forms[0]};
  for (OutputForm form : forms) {
    for (const Traces traces : {Traces::mealy, Traces::moore}) {
      form.traces = traces;
      SymbolTable table;
      std::size_t fitting = 0;
      for (std::size_t row = 0; row < rows; ++row) {
        const auto split = [&] { return form.split(records, row, table).size(); };
        fitting += naming(records.where(records.rows[row]), split) == form.outputs_for(inputs[row])
                       ? 1
                       : 0;
      }
      if (fitting > best.first) best = {fitting, form};
    }
  }
  return best.second;
}

}  // namespace

std::pair<Labelling, std::vector<Label>> outputs_named(const std::vector<std::string>& texts,
                                                       Traces traces, Word outputs) {
  std::vector<std::string> names = texts;
  std::erase(names, "?");
  if (names.empty()) throw InputError("no trace has an output");
  Labelling labelling = in_order(std::move(names), traces);
  const std::vector<Label> places = Labelling(texts, traces).places_in(labelling);
  std::vector<Label> labels(outputs.size());
  std::ranges::transform(outputs, labels.begin(), [&](Symbol output) { return places[output]; });
  return {std::move(labelling), std::move(labels)};
}

std::pair<Labelling, std::vector<Label>> split_outputs(const Records& records,
                                                       const Strings& inputs) {
  const OutputForm form = find_output_form(records, inputs);
  SymbolTable table = records.event_outputs.table;
  std::vector<Symbol> outputs;
  outputs.reserve(first_output(inputs.size(), inputs, form.traces));
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    records.at(records.rows[row], [&] {
      const Word word = form.split(records, row, table);

      if (word.size() != form.outputs_for(inputs[row])) {
        throw InputError(
            fmt::format("{} inputs and {} outputs; every trace needs one for each input (Mealy), "
                        "or every trace one more (Moore). "
                        "If the column holds classes, pass ‹output-column none›",
                        inputs[row].size(), word.size()));
      }
      outputs.append_range(word);
    });
  }

  return naming(records.file, [&] { return outputs_named(table.texts(), form.traces, outputs); });
}

}  // namespace nerode
