#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <span>
#include <tuple>
#include <vector>

#include "nerode/core/context.hpp"

namespace nerode::merge {

/// Lists the pairs of a changing set of points, closest first and each pair once. A point that
/// moves counts as a new one. Each point queues only its next-closest older point, which a k-d tree
/// finds, so points of low intrinsic dimension cost O(log n) a change.
class ClosestPairs {
 public:
  using Point = std::uint32_t;
  /// Numbers the points in the order in which they came or moved.
  using Stamp = std::uint32_t;

  struct Pair {
    float distance;  ///< Squared.
    Stamp newer;
    Stamp older;

    bool operator<(const Pair& other) const {
      return std::tie(distance, newer, older) < std::tie(other.distance, other.newer, other.older);
    }
    bool operator>(const Pair& other) const { return other < *this; }
  };

  /// This and `next` throw Interrupted if the context says to stop while a large tree is built.
  ClosestPairs(std::span<const float> coordinates, std::size_t points, const Context& context);

  /// The closest pair not yet listed. Gives none when all have been, or when `stop` says so.
  std::optional<Pair> next(const std::function<bool()>& stop);
  /// Neither point has moved or gone since the pair was listed.
  [[nodiscard]] bool current(const Pair& pair) const {
    return alive(pair.newer) && alive(pair.older);
  }
  [[nodiscard]] Point point(Stamp stamp) const { return points_[stamp]; }

  /// Removes `absorbed`, and moves `kept` to the centroid of all the first points that both hold.
  void join(Point kept, Point absorbed);

 private:
  static constexpr Stamp kGone = std::numeric_limits<Stamp>::max();

  [[nodiscard]] bool alive(Stamp stamp) const { return stamps_[points_[stamp]] == stamp; }
  [[nodiscard]] const float* position(Point point) const {
    return coordinates_.data() + point * dimensions_;
  }
  [[nodiscard]] float* box(std::size_t branch) { return boxes_.data() + 2 * branch * dimensions_; }

  void rebuild();
  void build(std::size_t branch, std::size_t begin, std::size_t end);
  void enclose(std::size_t branch, Point point);
  void refresh(Point point);
  float distance_to_box(std::size_t branch, const float* from);
  void search(std::size_t branch, const Pair& after, Pair& best);
  void queue_successor(const Pair& after);

  const Context& context_;
  std::size_t dimensions_;
  std::vector<float> coordinates_;
  std::vector<std::uint32_t> weights_;
  std::vector<Stamp> stamps_;  ///< By point.
  std::vector<Point> points_;  ///< By stamp.
  Stamp queued_ = 0;           ///< Stamps from here on have not looked for a neighbour yet.
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> queue_;
  std::optional<Pair> listed_;

  // The k-d tree is implicit: branch b has children 2b and 2b + 1, and its last level holds the
  // points. Boxes only grow as points move, until enough has changed to pay for a new tree.
  std::vector<Point> order_;
  std::vector<std::size_t> leaf_begin_;
  std::vector<std::uint32_t> leaf_of_;
  std::vector<float> boxes_;
  std::vector<Stamp> oldest_;
  std::size_t leaves_ = 1;
  std::size_t joins_ = 0;
};

}  // namespace nerode::merge
