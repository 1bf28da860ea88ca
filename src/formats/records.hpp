#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/layout.hpp"
#include "formats/symbol_table.hpp"
#include "nerode/core/sample.hpp"

namespace nerode {

/// Parts the tokens of a list. No text holds it.
inline constexpr std::string_view kBetweenTokens("\0", 1);

/// A string as its file spells it.
struct Record {
  std::string_view text;
  std::uint32_t line = 0;
  Label label = Label::unknown;
};

/// The tokens of strings whose events lie all over a file. Joined as text, they would be a second
/// copy of it.
struct GatheredTokens {
  SymbolTable table;
  std::vector<std::vector<Symbol>> rows;
};

/// What every format's parser gives: a file's strings, not yet split into symbols.
struct Records {
  std::string file;
  Layout layout;
  std::vector<Record> rows = {};
  Labelling labelling = {};                    ///< Of the rows' labels.
  std::vector<std::string_view> outputs = {};  ///< For each row, if they are traces.
  /// In place of the texts, if each row of the file is one event.
  GatheredTokens events = {};
  GatheredTokens event_outputs = {};
  /// Holds the texts that do not stand in the file as one piece.
  std::deque<std::string> rewritten = {};
  /// The size of the alphabet, if a header gives it.
  std::size_t declared_symbols = 0;

  void add(std::string_view text, std::size_t line, Label label = Label::unknown) {
    rows.push_back({text, static_cast<std::uint32_t>(line), label});
  }
  [[nodiscard]] std::string where(const Record& row) const {
    return file + ':' + std::to_string(row.line);
  }
  /// Runs `work`, and puts the row's place in front of its InputError.
  void at(const Record& row, const auto& work) const try {
    work();
  } catch (const InputError& error) {
    throw InputError(where(row) + ": " + error.what());
  }
  /// Of the first rows that are not empty, without their padding.
  [[nodiscard]] std::vector<std::string_view> first_texts() const;
};

/// Settles the splitting of each file's layout, and splits the strings into symbols.
Sample sample_from(std::span<Records> files, const ReadOptions& options, const Context& context);

}  // namespace nerode
