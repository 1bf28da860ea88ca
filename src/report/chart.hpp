#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nerode {

/// Maps values from `low` to `high` onto pixels from `first` to `last`.
struct Scale {
  double low = 0;
  double high = 1;
  double first = 0;
  double last = 1;
  bool logarithmic = false;

  /// A value outside the range lands on its end.
  [[nodiscard]] double operator()(double value) const;
  /// A handful of round values inside the range.
  [[nodiscard]] std::vector<double> ticks() const;
};

struct Point {
  double x = 0;
  double y = 0;
};

/// An SVG picture, in pixels from its top left corner. A tip shows under the pointer.
class Chart {
 public:
  enum class Anchor { start, middle, end };

  static constexpr std::string_view kInk = "#1d2530";
  static constexpr std::string_view kFaint = "#e2e6eb";
  static constexpr std::string_view kBlue = "#2468a8";
  static constexpr std::string_view kOrange = "#d9730d";

  Chart(double width, double height, std::string_view description);

  void line(Point from, Point to, std::string_view colour, double width = 1);
  void box(Point corner, Point opposite, std::string_view colour, std::string_view tip = {});
  void dot(Point centre, double radius, std::string_view colour, std::string_view tip,
           double opacity = 1);
  void diamond(Point centre, std::string_view colour, std::string_view tip = {});
  void image(Point corner, Point opposite, std::string_view url);
  /// `place` is level with the middle of the letters.
  void text(Point place, std::string_view words, Anchor anchor = Anchor::start);

  /// Ticks and a title, with grid lines across the other scale's pixels.
  void x_axis(const Scale& scale, double top, double bottom, std::string_view title);
  void y_axis(const Scale& scale, double left, double right, std::string_view title);

  [[nodiscard]] std::string svg() const { return svg_ + "</svg>\n"; }

 private:
  std::string svg_;
};

}  // namespace nerode
