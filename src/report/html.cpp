#include "report/html.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace nerode {
namespace {

constexpr std::string_view kPageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>Nerode report</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2530; background: #fff;
       max-width: 1060px; margin: 0 auto; padding: 0 20px 40px; }
h2 { font-size: 18px; margin: 32px 0 10px; overflow-wrap: anywhere; }
p { font-size: 13px; color: #525c69; margin: 8px 0; }
section > div { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 4px 3px 12px; text-align: right; white-space: nowrap; }
th { border-bottom: 1px solid #1d2530; }
tr:hover { background: #f3f5f8; }
.words { text-align: left; padding: 3px 14px 3px 0; white-space: pre-wrap; overflow-wrap: break-word; }
.aside { padding-left: 4px; color: #6b7583; font-weight: normal; }
.heat { text-align: center; padding: 3px 6px; min-width: 50px; }
td.heat { border: 1px solid #fff; }
.total { font-weight: 600; border-block: 1px solid #c5cbd4; }
svg { display: block; max-width: 100%; height: auto; }
.chart text { font-size: 12px; fill: #1d2530; }
image { image-rendering: pixelated; }
</style>
</head>
<body>
)";

std::string_view class_of(Table::Style style) {
  constexpr std::array<std::string_view, 4> kClasses = {"words", "number", "aside", "heat"};
  return kClasses[static_cast<std::size_t>(style)];
}

std::string html_cell(const std::string& cell, Table::Style style) {
  std::string colours;
  if (style == Table::Style::heat && !cell.empty()) {
    const double heat = std::stod(cell) / 50 - 1;  // Guessing gets 50%.
    colours = fmt::format(R"( style="background:{};color:{}")", css_heat_colour(heat),
                          heat > 0.55 ? "#fff" : "#000");
  }
  return fmt::format(R"(<td class="{}"{}>{}</td>)", class_of(style), colours, html_text(cell));
}

std::string html_table(const Table& table) {
  std::string html = "<div><table>\n<tr>";
  for (const Table::Column& column : table.columns) {
    html +=
        fmt::format(R"(<th class="{}">{}</th>)", class_of(column.style), html_text(column.name));
  }
  for (const Table::Line& line : table.lines) {
    html += line.total ? "</tr>\n<tr class=\"total\">" : "</tr>\n<tr>";
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      html += html_cell(line.cells[column], table.columns[column].style);
    }
  }
  return html + "</tr>\n</table></div>\n";
}

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t byte = 0; byte < count; ++byte)
      group |= bytes[first + byte] << (16 - 8 * byte);
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += digit <= count ? kDigits[(group >> (18 - 6 * digit)) % 64] : '=';
    }
  }
  return text;
}

}  // namespace

std::string html_page(const Document& document) {
  std::string html(kPageStart);
  for (const Section& section : document) {
    html += fmt::format("<section>\n<h2>{}</h2>\n{}", html_text(section.title), section.picture);
    if (!section.table.lines.empty()) html += html_table(section.table);
    for (const std::string& note : section.notes)
      html += fmt::format("<p>{}</p>\n", html_text(note));
    html += "</section>\n";
  }
  return html + "</body>\n</html>\n";
}

std::string html_text(std::string_view text) {
  return escaped(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::array<std::uint8_t, 3> heat_colour(double heat) {
  constexpr std::array<std::array<double, 3>, 5> kStops = {
      {{253, 250, 226}, {190, 228, 190}, {88, 180, 190}, {36, 104, 168}, {18, 38, 94}}};
  const double place = std::clamp(heat, 0.0, 1.0) * (kStops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  std::array<std::uint8_t, 3> colour{};
  for (std::size_t channel = 0; channel < colour.size(); ++channel) {
    colour[channel] = static_cast<std::uint8_t>(std::lerp(
        kStops[stop][channel], kStops[stop + 1][channel], place - static_cast<double>(stop)));
  }
  return colour;
}

std::string css_heat_colour(double heat) {
  return fmt::format("#{:02x}", fmt::join(heat_colour(heat), ""));
}

std::string heat_image_url(std::span<const double> heats, std::size_t width) {
  // A Windows bitmap with a palette: all browsers show it, and it needs no compressor.
  constexpr std::size_t kGrey = 255;
  constexpr std::size_t kPixelsAt = 14 + 40 + 4 * (kGrey + 1);
  const std::size_t height = heats.size() / width;
  const std::size_t stride = (width + 3) / 4 * 4;
  std::vector<std::uint8_t> file = {'B', 'M'};
  const std::size_t zero = 0;
  for (const std::size_t field :
       {kPixelsAt + height * stride, zero, kPixelsAt, std::size_t{40}, width, height,
        std::size_t{1 | 8 << 16} /* planes and bits */, zero, zero, zero, zero, zero, zero}) {
    for (int shift = 0; shift < 32; shift += 8)
      file.push_back(static_cast<std::uint8_t>(field >> shift));
  }
  for (std::size_t level = 0; level <= kGrey; ++level) {
    const auto colour = level == kGrey ? std::array<std::uint8_t, 3>{170, 170, 170}
                                       : heat_colour(static_cast<double>(level) / (kGrey - 1));
    file.insert(file.end(), {colour[2], colour[1], colour[0], 0});
  }
  file.resize(kPixelsAt + height * stride);
  for (std::size_t pixel = 0; pixel < heats.size(); ++pixel) {
    const double level = std::clamp(heats[pixel], 0.0, 1.0) * (kGrey - 1);
    file[kPixelsAt + (height - 1 - pixel / width) * stride + pixel % width] =
        std::isnan(level) ? kGrey : static_cast<std::uint8_t>(level);
  }
  return "data:image/bmp;base64," + base64(file);
}

}  // namespace nerode
