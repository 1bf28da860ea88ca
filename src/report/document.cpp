#include "report/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/csv.hpp"
#include "report/html.hpp"

namespace nerode {
namespace {

using Cells = std::vector<std::string>;

/// The header and then the lines, each cell escaped.
template <typename Escape>
std::vector<Cells> escaped_lines(const Table& table, Escape escape) {
  std::vector<Cells> lines(1);
  for (const Table::Column& column : table.columns) lines[0].push_back(escape(column.name));
  for (const Table::Line& line : table.lines) {
    Cells& cells = lines.emplace_back();
    for (const std::string& cell : line.cells) cells.push_back(escape(cell));
  }
  return lines;
}

std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string plain_text(std::string_view text) { return escaped(text); }

std::string text_table(const Table& table) {
  const std::vector<Cells> lines = escaped_lines(table, plain_text);
  std::vector<std::size_t> widths(table.columns.size());
  for (const Cells& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      widths[column] = std::max(widths[column], characters_in(cells[column]));
    }
  }
  std::string text;
  for (const Cells& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const Table::Style style = table.columns[column].style;
      const std::string padding(widths[column] - characters_in(cells[column]), ' ');
      if (column > 0) text += style == Table::Style::aside ? " " : "  ";
      text += style == Table::Style::words ? cells[column] + padding : padding + cells[column];
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string wrapped(const std::string& note) {
  constexpr std::size_t kWidth = 100;
  std::string text = plain_text(note);
  for (std::size_t first = 0; text.size() - first > kWidth;) {
    const std::size_t space = text.rfind(' ', first + kWidth);
    if (space == std::string::npos || space < first) break;
    text[space] = '\n';
    first = space + 1;
  }
  return text;
}

std::string text_section(const Section& section) {
  std::string text = plain_text(section.title) + "\n\n" + text_table(section.table);
  if (!section.notes.empty()) text += '\n';
  for (const std::string& note : section.notes) text += wrapped(note) + '\n';
  return text;
}

std::string markdown_text(std::string_view text) {
  return escaped(text, {{'\\', "\\\\"},
                        {'|', "\\|"},
                        {'*', "\\*"},
                        {'_', "\\_"},
                        {'`', "\\`"},
                        {'[', "\\["},
                        {'~', "\\~"},
                        {'$', "\\$"},
                        {'<', "&lt;"},
                        {'&', "&amp;"}});
}

std::string markdown_section(const Section& section) {
  std::string text = fmt::format("## {}\n\n", markdown_text(section.title));
  const std::vector<Cells> lines = escaped_lines(section.table, markdown_text);
  for (const Cells& cells : lines) {
    text += fmt::format("| {} |\n", fmt::join(cells, " | "));
    if (&cells != lines.data()) continue;
    for (const Table::Column& column : section.table.columns) {
      text += column.style == Table::Style::words ? "| --- " : "| ---: ";
    }
    text += "|\n";
  }
  for (const std::string& note : section.notes) text += fmt::format("\n{}\n", markdown_text(note));
  return text;
}

std::string latex_text(std::string_view text) {
  std::string latex = escaped(text, {{'\\', "\\textbackslash{}"},
                                     {'{', "\\{"},
                                     {'}', "\\}"},
                                     {'$', "\\$"},
                                     {'&', "\\&"},
                                     {'#', "\\#"},
                                     {'_', "\\_"},
                                     {'%', "\\%"},
                                     {'^', "\\^{}"},
                                     {'~', "\\~{}"},
                                     {'<', "$<$"},
                                     {'>', "$>$"},
                                     {'|', "$|$"},
                                     {'[', "{[}"},
                                     {'*', "{*}"}});
  for (std::size_t dashes = 0; (dashes = latex.find("--", dashes)) != std::string::npos;) {
    latex.insert(dashes + 1, "{}");
  }
  return latex;
}

std::string latex_section(const Section& section) {
  std::string text = fmt::format("\\subsection*{{{}}}\n", latex_text(section.title));
  // A table wider than the text then reaches into both margins, and stays on the page.
  text += "\\centerline{\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\begin{tabular}{";
  for (const Table::Column& column : section.table.columns) {
    text += column.style == Table::Style::words ? 'l' : 'r';
  }
  text += "}\n\\hline\n";
  const std::vector<Cells> lines = escaped_lines(section.table, latex_text);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    text += fmt::format("{} \\\\\n", fmt::join(lines[line], " & "));
    if (line == 0 || line + 1 == lines.size() || section.table.lines[line - 1].total)
      text += "\\hline\n";
  }
  text += "\\end{tabular}}\n";
  for (const std::string& note : section.notes) text += fmt::format("\n{}\n", latex_text(note));
  return text;
}

std::string csv_document(const Document& document) {
  std::string text;
  for (const Section& section : document) {
    const std::vector<Cells> lines = escaped_lines(section.table, spreadsheet_cell);
    for (std::size_t line = text.empty() ? 0 : 1; line < lines.size(); ++line) {
      text += fmt::format("{}\n", fmt::join(lines[line], ","));
    }
  }
  return text;
}

}  // namespace

void Table::drop_empty_columns() {
  for (auto column = std::ssize(columns); column-- > 0;) {
    const auto is_empty = [column](const Line& line) { return line.cells[column].empty(); };
    if (!std::ranges::all_of(lines, is_empty)) continue;
    columns.erase(columns.begin() + column);
    for (Line& line : lines) line.cells.erase(line.cells.begin() + column);
  }
}

std::string render(const Document& document, ReportFormat format) {
  if (format == ReportFormat::html) return html_page(document);
  if (format == ReportFormat::csv) return csv_document(document);
  const auto render_section = format == ReportFormat::text       ? text_section
                              : format == ReportFormat::markdown ? markdown_section
                                                                 : latex_section;
  std::vector<std::string> sections;
  for (const Section& section : document) {
    if (!section.table.lines.empty()) sections.push_back(render_section(section));
  }
  return fmt::format("{}", fmt::join(sections, "\n"));
}

Table facts_table(const std::vector<Fact>& facts) {
  Table table{.columns = {{"key", Table::Style::words}, {"value", Table::Style::words}}};
  for (const Fact& fact : facts) table.lines.push_back({{fact.key, fact.value}});
  return table;
}

std::string fixed(double value, int decimals) {
  return std::isnan(value) ? "" : fmt::format("{:.{}f}", value, decimals);
}

std::string rounded(double value) {
  if (value == 0 || !std::isfinite(value)) return fixed(value, 0);
  return fixed(value,
               std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 9));
}

std::string escaped(std::string_view text,
                    std::initializer_list<std::pair<char, std::string_view>> replacements) {
  std::string result;
  for (const char character : text) {
    const auto* pair =
        std::ranges::find(replacements, character, &std::pair<char, std::string_view>::first);
    if (pair != replacements.end()) {
      result += pair->second;
    } else if (static_cast<unsigned char>(character) < ' ') {
      result += "\uFFFD";
    } else {
      result += character;
    }
  }
  return result;
}

}  // namespace nerode
