// The figures of Alquézar, Sanfeliu and Sainz (1997), Tables 1 to 3.

#include "nerode/sweep/published.hpp"

#include "nerode/benchmark/languages.hpp"

namespace nerode {
namespace {

using ByLanguage = std::array<PublishedRates, 16>;

constexpr ByLanguage kFirstOrderNets = {{
    {90.0, 99.6, 99.5, 94.8, 45.0},  // L1
    {92.1, 92.6, 92.6, 92.4, 20.0},  // L2
    {53.2, 79.3, 68.8, 66.3, 0.0},   // L3
    {66.6, 67.6, 67.0, 67.1, 0.0},   // L4
    {49.0, 74.1, 69.9, 61.6, 0.0},   // L5
    {37.1, 63.8, 54.9, 50.5, 0.0},   // L6
    {59.2, 60.7, 60.1, 60.0, 0.0},   // L7
    {82.3, 89.6, 89.5, 86.0, 10.0},  // L8
    {87.7, 92.9, 92.9, 90.3, 0.0},   // L9
    {46.0, 93.7, 92.7, 69.9, 0.0},   // L10
    {69.2, 55.8, 60.3, 62.5, 0.0},   // L11
    {94.3, 96.4, 96.3, 95.4, 0.0},   // L12
    {50.7, 51.1, 50.9, 50.9, 0.0},   // L13
    {39.1, 85.2, 83.7, 62.2, 0.0},   // L14
    {58.0, 89.7, 89.5, 73.9, 0.0},   // L15
    {65.0, 79.5, 77.9, 72.3, 5.0},   // Mean
}};

constexpr ByLanguage kSecondOrderNets = {{
    {86.0, 96.5, 96.4, 91.3, 35.0},  // L1
    {84.5, 89.7, 89.7, 87.1, 10.0},  // L2
    {78.5, 72.9, 74.9, 75.7, 0.0},   // L3
    {74.7, 58.8, 68.0, 66.8, 0.0},   // L4
    {52.4, 76.6, 72.5, 64.5, 5.0},   // L5
    {44.0, 60.4, 54.9, 52.2, 0.0},   // L6
    {77.4, 45.5, 57.0, 61.5, 0.0},   // L7
    {84.6, 72.0, 72.2, 78.3, 0.0},   // L8
    {90.0, 81.1, 81.2, 85.6, 0.0},   // L9
    {53.7, 93.4, 92.6, 73.6, 0.0},   // L10
    {76.0, 70.2, 72.1, 73.1, 5.0},   // L11
    {88.3, 90.7, 90.6, 89.5, 5.0},   // L12
    {81.1, 81.1, 81.1, 81.1, 45.0},  // L13
    {65.3, 79.7, 79.2, 72.5, 0.0},   // L14
    {75.9, 84.5, 84.4, 80.2, 0.0},   // L15
    {74.2, 76.9, 77.8, 75.5, 7.0},   // Mean
}};

constexpr ByLanguage kFirstOrderDufas = {{
    {100.0, 100.0, 100.0, 100.0, 100.0},  // L1
    {96.7, 96.4, 96.4, 96.6, 55.0},       // L2
    {47.3, 89.5, 72.8, 68.4, 0.0},        // L3
    {55.6, 84.5, 67.6, 70.1, 5.0},        // L4
    {38.3, 82.4, 75.0, 60.4, 0.0},        // L5
    {31.0, 70.8, 57.5, 50.9, 0.0},        // L6
    {53.8, 71.3, 64.9, 62.6, 0.0},        // L7
    {100.0, 96.4, 96.5, 98.2, 70.0},      // L8
    {96.0, 95.6, 95.6, 95.8, 5.0},        // L9
    {54.2, 93.5, 92.7, 73.9, 0.0},        // L10
    {59.8, 62.9, 61.8, 61.4, 0.0},        // L11
    {100.0, 97.6, 97.6, 98.8, 40.0},      // L12
    {41.3, 71.4, 56.3, 56.4, 10.0},       // L13
    {39.3, 91.1, 89.5, 65.2, 0.0},        // L14
    {72.1, 93.2, 93.0, 82.7, 0.0},        // L15
    {65.7, 86.4, 81.1, 76.1, 19.0},       // Mean
}};

constexpr ByLanguage kSecondOrderDufas = {{
    {100.0, 100.0, 100.0, 100.0, 100.0},  // L1
    {93.7, 94.4, 94.4, 94.1, 25.0},       // L2
    {59.4, 85.3, 75.0, 72.4, 5.0},        // L3
    {53.8, 82.4, 65.7, 68.1, 10.0},       // L4
    {42.4, 82.8, 76.1, 62.6, 15.0},       // L5
    {31.6, 76.1, 61.2, 53.9, 0.0},        // L6
    {61.4, 71.0, 67.4, 66.2, 10.0},       // L7
    {90.0, 81.1, 81.2, 85.6, 10.0},       // L8
    {91.7, 88.8, 88.8, 90.3, 0.0},        // L9
    {55.6, 94.7, 93.9, 75.2, 0.0},        // L10
    {65.3, 75.8, 72.3, 70.6, 20.0},       // L11
    {96.5, 93.9, 93.9, 95.2, 30.0},       // L12
    {78.7, 87.0, 82.9, 82.9, 65.0},       // L13
    {61.8, 83.7, 83.0, 72.8, 0.0},        // L14
    {75.3, 93.4, 93.2, 84.4, 0.0},        // L15
    {70.5, 86.0, 81.9, 78.3, 19.3},       // Mean
}};

constexpr PublishedRates kRpniMean = {91.8, 97.5, 96.0, 94.7, 78.0};

std::optional<PublishedRates> published_row(std::string_view method, std::size_t row) {
  if (method == "rnn1") return kFirstOrderNets[row];
  if (method == "rnn2") return kSecondOrderNets[row];
  if (method == "dufa1") return kFirstOrderDufas[row];
  if (method == "dufa2") return kSecondOrderDufas[row];
  return std::nullopt;
}

}  // namespace

std::optional<PublishedRates> published_rates(std::string_view method, std::string_view language) {
  for (std::size_t row = 0; row < dupont_languages().size(); ++row) {
    if (dupont_languages()[row].name == language) return published_row(method, row);
  }
  return std::nullopt;
}

std::optional<PublishedRates> published_mean(std::string_view method) {
  return method == "rpni" ? kRpniMean : published_row(method, dupont_languages().size());
}

}  // namespace nerode
