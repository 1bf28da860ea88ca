#include "report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html.hpp"

namespace nerode {
namespace {

constexpr std::array kSteps = {1.0, 2.0, 5.0, 10.0};  ///< Between ticks, times a power of ten.

std::string tip_element(std::string_view tip) {
  return tip.empty() ? "" : fmt::format("<title>{}</title>", html_text(tip));
}

std::string extent_attributes(Point corner, Point opposite) {
  return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")",
                     std::min(corner.x, opposite.x), std::min(corner.y, opposite.y),
                     std::abs(corner.x - opposite.x), std::abs(corner.y - opposite.y));
}

}  // namespace

double Scale::operator()(double value) const {
  if (!(high > low)) return (first + last) / 2;
  const double inside = std::clamp(value, low, high);
  return std::lerp(
      first, last,
      logarithmic ? std::log(inside / low) / std::log(high / low) : (inside - low) / (high - low));
}

std::vector<double> Scale::ticks() const {
  if (!(high > low)) return {low};
  std::vector<double> values;
  if (logarithmic) {
    for (long power = std::lround(std::ceil(std::log10(low))); std::pow(10, power) <= high;
         ++power) {
      values.push_back(std::pow(10, power));
    }
    return values;
  }
  const double rough = (high - low) / std::clamp(std::abs(last - first) / 40, 2.0, 8.0);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * *std::ranges::lower_bound(kSteps, std::min(rough / decade, 10.0));
  for (long count = std::lround(std::ceil(low / step)); static_cast<double>(count) * step <= high;
       ++count) {
    values.push_back(static_cast<double>(count) * step);
  }
  return values;
}

Chart::Chart(double width, double height, std::string_view description)
    : svg_(fmt::format(
          R"(<svg class="chart" role="img" aria-label="{2}" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)",
          width, height, html_text(description))) {}

void Chart::line(Point from, Point to, std::string_view colour, double width) {
  svg_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)",
                      from.x, from.y, to.x, to.y, colour, width);
}

void Chart::box(Point corner, Point opposite, std::string_view colour, std::string_view tip) {
  svg_ += fmt::format(R"(<rect {} fill="{}">{}</rect>)", extent_attributes(corner, opposite),
                      colour, tip_element(tip));
}

void Chart::dot(Point centre, double radius, std::string_view colour, std::string_view tip,
                double opacity) {
  svg_ +=
      fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" opacity="{}">{}</circle>)",
                  centre.x, centre.y, radius, colour, opacity, tip_element(tip));
}

void Chart::diamond(Point centre, std::string_view colour, std::string_view tip) {
  svg_ += fmt::format(R"(<path d="M{:.1f} {:.1f}m0 -5l5 5l-5 5l-5 -5z" fill="{}">{}</path>)",
                      centre.x, centre.y, colour, tip_element(tip));
}

void Chart::image(Point corner, Point opposite, std::string_view url) {
  svg_ += fmt::format(R"(<image {} preserveAspectRatio="none" href="{}"/>)",
                      extent_attributes(corner, opposite), url);
}

void Chart::text(Point place, std::string_view words, Anchor anchor) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", place.x,
                      place.y + 4, kAnchors[static_cast<std::size_t>(anchor)], html_text(words));
}

void Chart::x_axis(const Scale& scale, double top, double bottom, std::string_view title) {
  for (const double tick : scale.ticks()) {
    line({scale(tick), top}, {scale(tick), bottom}, kFaint);
    text({scale(tick), bottom + 11}, fmt::format("{:g}", tick), Anchor::middle);
  }
  text({(scale.first + scale.last) / 2, bottom + 29}, title, Anchor::middle);
}

void Chart::y_axis(const Scale& scale, double left, double right, std::string_view title) {
  for (const double tick : scale.ticks()) {
    line({left, scale(tick)}, {right, scale(tick)}, kFaint);
    text({left - 6, scale(tick)}, fmt::format("{:g}", tick), Anchor::end);
  }
  text({left, scale.last - 16}, title);
}

}  // namespace nerode
