#include "report/gram_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "report/alignment.hpp"
#include "report/chart.hpp"
#include "report/html.hpp"
#include "store/gram_reader.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMostPixels = 256;
constexpr std::size_t kEntriesToRead = std::size_t{1} << 24;
constexpr std::size_t kValuesToKeep = std::size_t{1} << 20;

/// The rows or the columns, ordered by label and squeezed into pixels.
struct Side {
  Side(std::vector<Label> all, Labelling names)
      : labelling(std::move(names)),
        labels(std::move(all)),
        order(labels.size()),
        pixel_of(labels.size()) {
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(),
                             [this](std::size_t index) { return labels[index]; });
    for (std::size_t rank = 0; rank < order.size(); ++rank)
      pixel_of[order[rank]] = rank * pixels / order.size();
  }

  [[nodiscard]] std::string_view name(Label label) const {
    if (label == Label::unknown) return "unlabelled";
    if (labelling != Labelling()) return labelling.name(label);
    return label == Label::positive ? "positive" : "negative";
  }

  /// In the order of the pixels.
  [[nodiscard]] std::map<Label, std::size_t, std::greater<>> counts() const {
    std::map<Label, std::size_t, std::greater<>> of_label;
    for (const Label label : labels) ++of_label[label];
    return of_label;
  }

  [[nodiscard]] std::string description() const {
    std::vector<std::string> parts;
    for (const auto& [label, count] : counts())
      parts.push_back(fmt::format("{} {}", count, name(label)));
    return fmt::format("{} ({})", labels.size(), fmt::join(parts, ", "));
  }

  Labelling labelling;
  std::vector<Label> labels;
  std::size_t pixels = std::min(kMostPixels, labels.size());
  std::vector<std::size_t> order;
  std::vector<std::size_t> pixel_of;
};

/// What some rows of a matrix show. The diagonal of a square one is left out.
struct Survey {
  std::size_t rows_read = 0;
  std::vector<double> pixels;  ///< The mean of each block.
  std::vector<double> values;  ///< Evenly spaced entries, sorted.
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  std::array<double, 2> sums = {};  ///< For labelled pairs of different classes, and of the same.
  std::array<double, 2> counts = {};

  [[nodiscard]] double quantile(double share) const {
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
  }
};

Survey survey_matrix(const GramReader& gram, const Side& rows, const Side& columns) {
  Survey survey{.rows_read = std::clamp(kEntriesToRead / gram.columns(), rows.pixels, gram.rows()),
                .pixels = std::vector<double>(rows.pixels * columns.pixels),
                .values = {}};
  std::vector<double> pixel_counts(survey.pixels.size());
  const std::size_t spacing = 1 + survey.rows_read * gram.columns() / kValuesToKeep;
  const bool square = gram.symmetric();
  std::vector<double> entries(gram.columns());
  for (std::size_t turn = 0; turn < survey.rows_read; ++turn) {
    const std::size_t row = rows.order[(2 * turn + 1) * gram.rows() / (2 * survey.rows_read)];
    gram.read_rows(row, entries);
    const auto counts = [&](std::size_t column) {
      return std::isfinite(entries[column]) && !(square && row == column);
    };
    for (std::size_t column = 0; column < entries.size(); ++column) {
      if (!counts(column)) continue;
      const double value = entries[column];
      const std::size_t pixel = rows.pixel_of[row] * columns.pixels + columns.pixel_of[column];
      survey.pixels[pixel] += value;
      ++pixel_counts[pixel];
      survey.least = std::min(survey.least, value);
      survey.greatest = std::max(survey.greatest, value);
      if (rows.labels[row] == Label::unknown || columns.labels[column] == Label::unknown) continue;
      const std::size_t same = rows.labels[row] == columns.labels[column] ? 1 : 0;
      survey.sums[same] += value;
      ++survey.counts[same];
    }
    for (std::size_t column = turn % spacing; column < entries.size(); column += spacing) {
      if (counts(column)) survey.values.push_back(entries[column]);
    }
  }
  for (std::size_t pixel = 0; pixel < pixel_counts.size(); ++pixel)
    survey.pixels[pixel] /= pixel_counts[pixel];
  std::ranges::sort(survey.values);
  return survey;
}

std::string entry_text(double value) { return fmt::format("{:.5g}", value); }

/// Calls mark(label, first pixel, last pixel) for each class on the side.
template <typename Mark>
void for_each_class(const Side& side, double first, double last, Mark mark) {
  const Scale scale{0, static_cast<double>(side.labels.size()), first, last};
  double passed = 0;
  for (const auto& [label, count] : side.counts()) {
    mark(label, scale(passed), scale(passed + static_cast<double>(count)));
    passed += static_cast<double>(count);
  }
}

/// Neighbours differ.
std::string_view label_colour(Label label) {
  if (label == Label::unknown) return "#8a949f";
  return number_of(label) % 2 == 1 ? Chart::kBlue : Chart::kOrange;
}

std::string heat_map(const Survey& survey, const Side& rows, const Side& columns) {
  std::vector<double> heats = survey.pixels;
  std::erase_if(heats, [](double mean) { return std::isnan(mean); });
  std::ranges::sort(heats);
  // A few extreme blocks should not use up the colours.
  const std::size_t extremes = heats.size() / 100;
  const Scale heat_of{heats[extremes], heats[heats.size() - 1 - extremes], 0, 1};
  heats = survey.pixels;
  for (double& heat : heats) heat = std::isnan(heat) ? heat : heat_of(heat);

  const Point corner{90, 34};
  const Point opposite{corner.x + 512, corner.y + 512};
  Chart chart(740, opposite.y + 8, "The matrix as a heat map");
  chart.image(corner, opposite, heat_image_url(heats, columns.pixels));
  for_each_class(columns, corner.x, opposite.x, [&](Label label, double first, double last) {
    chart.box({first, corner.y - 10}, {last, corner.y - 4}, label_colour(label),
              columns.name(label));
    if (last - first > 50)
      chart.text({(first + last) / 2, corner.y - 20}, columns.name(label), Chart::Anchor::middle);
  });
  for_each_class(rows, corner.y, opposite.y, [&](Label label, double first, double last) {
    chart.box({corner.x - 10, first}, {corner.x - 4, last}, label_colour(label), rows.name(label));
    if (last - first > 10)
      chart.text({corner.x - 16, (first + last) / 2}, rows.name(label), Chart::Anchor::end);
  });

  std::vector<double> key(kMostPixels);
  for (std::size_t step = 0; step < key.size(); ++step)
    key[step] = 1 - static_cast<double>(step) / (kMostPixels - 1);
  chart.image({opposite.x + 24, corner.y}, {opposite.x + 40, opposite.y}, heat_image_url(key, 1));
  const Scale key_scale{heat_of.low, heat_of.high, opposite.y, corner.y};
  for (const double tick : key_scale.ticks())
    chart.text({opposite.x + 46, key_scale(tick)}, fmt::format("{:g}", tick));
  return chart.svg();
}

std::string histogram(const Survey& survey) {
  constexpr std::size_t kBars = 80;
  const Scale bar_of{survey.least, survey.greatest, 0, kBars};
  std::array<double, kBars> shares{};
  for (const double value : survey.values) {
    shares[std::min(static_cast<std::size_t>(bar_of(value)), kBars - 1)] +=
        100 / static_cast<double>(survey.values.size());
  }
  const Scale x{survey.least, survey.greatest, 50, 700};
  const Scale y{0, std::ranges::max(shares), 190, 28};
  Chart chart(740, 232, "A histogram of the entries");
  chart.x_axis(x, y.last, y.first, "Entry");
  chart.y_axis(y, x.first, x.last, "Share of the entries (%)");
  const double width = (x.last - x.first) / kBars;
  for (std::size_t bar = 0; bar < kBars; ++bar) {
    if (shares[bar] == 0) continue;
    const double left = x.first + width * static_cast<double>(bar);
    chart.box({left, std::min(y(shares[bar]), y.first - 1)}, {left + width - 1, y.first},
              Chart::kBlue, fmt::format("{}%", rounded(shares[bar])));
  }
  return chart.svg();
}

Section spread_section(const Survey& survey, const GramReader& gram) {
  std::vector<Fact> facts = {{"least", entry_text(survey.least)},
                             {"lower quartile", entry_text(survey.quantile(0.25))},
                             {"median", entry_text(survey.quantile(0.5))},
                             {"upper quartile", entry_text(survey.quantile(0.75))},
                             {"greatest", entry_text(survey.greatest)}};
  if (survey.counts[0] > 0 && survey.counts[1] > 0) {
    facts.push_back({"mean within a class", entry_text(survey.sums[1] / survey.counts[1])});
    facts.push_back({"mean between classes", entry_text(survey.sums[0] / survey.counts[0])});
  }
  const std::string rows = survey.rows_read == gram.rows()
                               ? "all rows"
                               : fmt::format("{} evenly spaced rows", survey.rows_read);
  return {"Spread of the entries",
          facts_table(facts),
          histogram(survey),
          {fmt::format("From {}{}.", rows, gram.symmetric() ? ", without the diagonal" : "")}};
}

Section alignment_section(const Alignment& alignment) {
  const bool separates = alignment.value > alignment.best_by_chance;
  return {
      "Does the kernel separate the labels?",
      facts_table({{"alignment", fmt::format("{:.4f}", alignment.value)},
                   {"by chance", fmt::format("up to {:.4f}", alignment.best_by_chance)},
                   {"verdict", separates ? "yes, better than chance" : "no better than chance"}}),
      {},
      {fmt::format(
          "The alignment is 1 if entries depend on the labels alone, and about 0 if not on them at "
          "all. It is from {} labelled rows; chance is the best of {} shuffles of the labels.",
          alignment.rows, Alignment::kShuffles)}};
}

Section overview_section(const GramReader& gram, const Side& rows, const Side& columns) {
  const h5::File& file = gram.file();
  const auto states = file.get<std::string>("states");
  std::string kernel = states == "universal"   ? states
                       : states.contains("..") ? fmt::format("mean of P_n for n = {}", states)
                                               : fmt::format("P_n for n = {}", states);
  if (file.get<std::uint64_t>("log") != 0) kernel += ", as its logarithm";
  if (const Prior prior = gram.kernel().prior; prior != Prior::uniform)
    kernel += fmt::format(", under the prior {}", name_of(prior));
  const double bound = file.get<double>("error_bound");
  const double done = gram.share_done();
  return {
      "Gram matrix",
      facts_table(
          {{"file", file.path()},
           {"progress", done == 1 ? "finished"
                                  : fmt::format("unfinished: {:.1f}% of its tiles",
                                                std::floor(1000 * done) / 10)},
           {"rows", rows.description()},
           {"columns", columns.description()},
           {"kernel", kernel},
           {"error bound",
            bound == 0 ? "none: the values are exact"
                       : fmt::format("each estimate of P_n is within {:.3g}% with probability {:g}",
                                     100 * bound, 1 - file.get<double>("alpha"))}})};
}

}  // namespace

Document gram_document(const std::string& path) {
  const GramReader gram(path);
  gram.verify({});
  const Side rows(gram.row_labels(), gram.labelling());
  const Side columns(gram.column_labels(), gram.labelling());
  Document document = {overview_section(gram, rows, columns)};
  if (const Survey survey = gram.share_done() == 1 ? survey_matrix(gram, rows, columns) : Survey();
      !survey.values.empty()) {
    if (const auto alignment = alignment_of(gram))
      document.push_back(alignment_section(*alignment));
    document.push_back({"Heat map, ordered by label",
                        {},
                        heat_map(survey, rows, columns),
                        {"A pixel is the mean of a block of entries. Within a class, strings keep "
                         "the order of their file."}});
    document.push_back(spread_section(survey, gram));
  }
  std::vector<Fact> attributes;
  for (const h5::Attribute& attribute : gram.file().attributes()) {
    if (attribute.name.starts_with("checksum")) continue;
    attributes.push_back({attribute.name, h5::to_text(attribute.value)});
  }
  document.push_back({"How it was made", facts_table(attributes)});
  return document;
}

}  // namespace nerode
