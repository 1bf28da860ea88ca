#include "report/alignment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "nerode/core/random.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMostAligned = 1500;

/// Some of a side's labelled strings.
struct Labelled {
  explicit Labelled(const std::vector<Label>& all) {
    for (std::size_t place = 0; place < all.size(); ++place) {
      if (all[place] != Label::unknown) places.push_back(place);
    }
    Random(kDefaultSeed, "aligned strings").shuffle(places);
    places.resize(std::min(places.size(), kMostAligned));
    std::ranges::sort(places);
    for (const std::size_t place : places) labels.push_back(all[place]);
  }

  [[nodiscard]] bool has_two_classes() const {
    return std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end();
  }

  std::vector<std::size_t> places;
  std::vector<Label> labels;
};

/// Takes the means out, and scales it to length 1. False if nothing is left.
bool centre(std::vector<double>& matrix, std::size_t width, bool square) {
  const std::size_t height = matrix.size() / width;
  for (std::size_t row = 0; square && row < height; ++row) {
    const auto entries = std::span(matrix).subspan(row * width, width);
    entries[row] = 0;
    entries[row] = std::reduce(entries.begin(), entries.end()) / static_cast<double>(width - 1);
  }
  const double before = std::inner_product(matrix.begin(), matrix.end(), matrix.begin(), 0.0);
  std::vector<double> column_means(width);
  for (const auto entries : matrix | std::views::chunk(width)) {
    const double mean = std::reduce(entries.begin(), entries.end()) / static_cast<double>(width);
    for (auto [entry, of_column] : std::views::zip(entries, column_means))
      of_column += (entry -= mean) / static_cast<double>(height);
  }
  for (std::size_t place = 0; place < matrix.size(); ++place)
    matrix[place] -= column_means[place % width];
  for (std::size_t row = 0; square && row < height; ++row) matrix[row * (width + 1)] = 0;
  const double squares = std::inner_product(matrix.begin(), matrix.end(), matrix.begin(), 0.0);
  if (!(squares > 1e-20 * before)) return false;
  for (double& entry : matrix) entry /= std::sqrt(squares);
  return true;
}

/// With the matrix of "same class".
double product_with_labels(std::span<const float> matrix, std::span<const Label> rows,
                           std::span<const Label> columns) {
  std::vector<float> sums(columns.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const float* const entries = &matrix[row * columns.size()];
    for (std::size_t column = 0; column < columns.size(); ++column)
      sums[column] += entries[column] * static_cast<float>(columns[column] == rows[row]);
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

std::optional<Alignment> alignment_of(const GramReader& gram) {
  Labelled rows(gram.row_labels());
  Labelled columns(gram.column_labels());
  if (!rows.has_two_classes() || !columns.has_two_classes()) return std::nullopt;
  std::vector<double> kernel;
  std::vector<double> same_class;
  std::vector<double> entries(gram.columns());
  for (const auto [row, label] : std::views::zip(rows.places, rows.labels)) {
    gram.read_rows(row, entries);
    for (const auto [column, other] : std::views::zip(columns.places, columns.labels)) {
      kernel.push_back(entries[column]);
      same_class.push_back(label == other ? 1 : 0);
    }
  }
  const std::size_t width = columns.places.size();
  if (!centre(kernel, width, gram.symmetric()) || !centre(same_class, width, gram.symmetric()))
    return std::nullopt;

  // The kernel is centred, so the matrix of labels need only be scaled.
  const std::vector<float> narrow(std::from_range, kernel);
  const double scale = 1 / product_with_labels(std::vector<float>(std::from_range, same_class),
                                               rows.labels, columns.labels);
  Alignment alignment{scale * product_with_labels(narrow, rows.labels, columns.labels), -1,
                      rows.places.size()};
  Random random(kDefaultSeed, "alignment by chance");
  for (std::size_t shuffle = 0; shuffle < Alignment::kShuffles; ++shuffle) {
    random.shuffle(rows.labels);
    random.shuffle(columns.labels);
    const auto& across = gram.symmetric() ? rows.labels : columns.labels;
    alignment.best_by_chance = std::max(alignment.best_by_chance,
                                        scale * product_with_labels(narrow, rows.labels, across));
  }
  return alignment;
}

}  // namespace nerode
