#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// A string as its file spells it.
struct Record {
  std::string_view text;
  std::uint32_t line = 0;
  Label label = Label::unknown;
};

/// What every format's parser gives: a file's strings, not yet split into symbols.
struct Records {
  std::string file;
  std::vector<Record> rows;
  /// Holds the texts that do not stand in the file as one piece.
  std::deque<std::string> rewritten;
  /// Set if the format settles it.
  Split split = Split::automatic;
  /// The size of the alphabet, if a header gives it.
  std::size_t declared_symbols = 0;

  void add(std::string_view text, std::size_t line, Label label = Label::unknown) {
    rows.push_back({text, static_cast<std::uint32_t>(line), label});
  }
};

/// Splits the strings of all the files into symbols, in the same way.
Sample sample_from(std::span<Records> files, const ReadOptions& options, const Context& context);

}  // namespace nerode
