#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nerode/learn/model.hpp"
#include "nerode/report/report.hpp"

namespace nerode {

struct Table {
  enum class Style {
    words,
    number,
    aside,  ///< A number that qualifies the one before it.
    heat,   ///< A percentage, coloured in HTML.
  };
  struct Column {
    std::string name;
    Style style = Style::number;
  };
  struct Line {
    std::vector<std::string> cells;
    bool total = false;  ///< It sums up the lines above it.
  };

  std::vector<Column> columns = {};
  std::vector<Line> lines = {};

  /// Drops the columns in which no line has anything.
  void drop_empty_columns();
};

/// All but `picture` is plain text, which each format escapes.
struct Section {
  std::string title;
  Table table = {};
  std::string picture = {};  ///< HTML. Other formats leave out a section that has nothing else.
  std::vector<std::string> notes = {};
};

using Document = std::vector<Section>;

/// CSV is the lines of every table under the header of the first.
std::string render(const Document& document, ReportFormat format);

Table facts_table(const std::vector<Fact>& facts);

/// With so many decimals; empty for NaN.
std::string fixed(double value, int decimals);
/// With three significant digits; empty for NaN.
std::string rounded(double value);

/// The text with some characters replaced, and control characters shown as U+FFFD.
std::string escaped(std::string_view text,
                    std::initializer_list<std::pair<char, std::string_view>> replacements = {});

}  // namespace nerode
