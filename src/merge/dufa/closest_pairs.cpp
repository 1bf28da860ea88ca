#include "merge/dufa/closest_pairs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace nerode::merge {
namespace {

constexpr std::size_t kLeafPoints = 16;
constexpr std::size_t kPointsBetweenPolls = 1 << 16;
constexpr float kFar = std::numeric_limits<float>::infinity();

/// The order is fixed, so that rounding keeps the distance to a box below that to any point in it,
/// and it suits the compiler's vectors.
template <typename Gap>
float sum_of_squares(std::size_t dimensions, Gap gap) {
  constexpr std::size_t kLanes = 4;
  std::array<float, kLanes> sums{};
  std::size_t axis = 0;
  for (; axis + kLanes <= dimensions; axis += kLanes) {
#pragma omp simd
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      sums[lane] += gap(axis + lane) * gap(axis + lane);
  }
  for (; axis < dimensions; ++axis) sums[0] += gap(axis) * gap(axis);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

}  // namespace

ClosestPairs::ClosestPairs(std::span<const float> coordinates, std::size_t points,
                           const Context& context)
    : context_(context),
      dimensions_(coordinates.size() / points),
      coordinates_(coordinates.begin(), coordinates.end()),
      weights_(points, 1),
      stamps_(points),
      leaf_of_(points) {
  std::ranges::iota(stamps_, 0);
  points_ = order_ = stamps_;
  rebuild();
}

std::optional<ClosestPairs::Pair> ClosestPairs::next(const std::function<bool()>& stop) {
  if (joins_ > order_.size() / 4 + kLeafPoints) rebuild();
  // Waiting until now saves the search when the last pair was joined.
  if (listed_ && alive(listed_->newer)) queue_successor(*listed_);
  listed_.reset();
  for (; queued_ < points_.size(); ++queued_) {
    if (!alive(queued_)) continue;
    if (stop()) return std::nullopt;
    queue_successor({-1, queued_, 0});
  }
  while (!queue_.empty() && !stop()) {
    const Pair pair = queue_.top();
    queue_.pop();
    if (!alive(pair.newer)) continue;
    if (alive(pair.older)) return listed_ = pair;
    queue_successor(pair);
  }
  return std::nullopt;
}

void ClosestPairs::join(Point kept, Point absorbed) {
  weights_[kept] += weights_[absorbed];
  const float share = static_cast<float>(weights_[absorbed]) / static_cast<float>(weights_[kept]);
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    float& value = coordinates_[kept * dimensions_ + axis];
    value += share * (position(absorbed)[axis] - value);
  }
  stamps_[absorbed] = kGone;
  stamps_[kept] = static_cast<Stamp>(points_.size());
  points_.push_back(kept);
  refresh(absorbed);
  refresh(kept);
  ++joins_;
}

void ClosestPairs::rebuild() {
  std::erase_if(order_, [&](Point point) { return stamps_[point] == kGone; });
  joins_ = 0;
  leaves_ = std::bit_ceil(order_.size() / kLeafPoints + 1);
  leaf_begin_.assign(leaves_ + 1, order_.size());
  boxes_.resize(4 * leaves_ * dimensions_);
  oldest_.assign(2 * leaves_, kGone);
  build(1, 0, order_.size());
}

void ClosestPairs::build(std::size_t branch, std::size_t begin, std::size_t end) {
  if (end - begin > kPointsBetweenPolls && context_.should_stop()) throw Interrupted();
  float* const low = box(branch);
  float* const high = low + dimensions_;
  std::fill_n(low, dimensions_, kFar);
  std::fill_n(high, dimensions_, -kFar);
  const std::span<Point> held(order_.data() + begin, end - begin);
  for (const Point point : held) {
    enclose(branch, point);
    oldest_[branch] = std::min(oldest_[branch], stamps_[point]);
  }
  if (branch >= leaves_) {
    leaf_begin_[branch - leaves_] = begin;
    for (const Point point : held) leaf_of_[point] = static_cast<std::uint32_t>(branch);
    return;
  }
  std::size_t widest = 0;
  for (std::size_t axis = 1; axis < dimensions_; ++axis) {
    if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
  }
  const auto half = static_cast<std::ptrdiff_t>(held.size() / 2);
  std::ranges::nth_element(held, held.begin() + half, {}, [&](Point point) {
    return std::pair(position(point)[widest], stamps_[point]);
  });
  build(2 * branch, begin, begin + half);
  build(2 * branch + 1, begin + half, end);
}

void ClosestPairs::enclose(std::size_t branch, Point point) {
  float* const low = box(branch);
  float* const high = low + dimensions_;
  const float* const at = position(point);
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    low[axis] = std::min(low[axis], at[axis]);
    high[axis] = std::max(high[axis], at[axis]);
  }
}

void ClosestPairs::refresh(Point point) {
  const std::size_t leaf = leaf_of_[point];
  oldest_[leaf] = kGone;
  for (std::size_t i = leaf_begin_[leaf - leaves_]; i < leaf_begin_[leaf - leaves_ + 1]; ++i) {
    oldest_[leaf] = std::min(oldest_[leaf], stamps_[order_[i]]);
  }
  for (std::size_t branch = leaf; branch > 0; branch /= 2) {
    if (branch != leaf) oldest_[branch] = std::min(oldest_[2 * branch], oldest_[2 * branch + 1]);
    if (stamps_[point] != kGone) enclose(branch, point);
  }
}

float ClosestPairs::distance_to_box(std::size_t branch, const float* from) {
  const float* const low = box(branch);
  const float* const high = low + dimensions_;
  return sum_of_squares(dimensions_, [&](std::size_t axis) {
    const float above = from[axis] < low[axis] ? low[axis] : from[axis];
    return from[axis] - (above > high[axis] ? high[axis] : above);
  });
}

void ClosestPairs::search(std::size_t branch, const Pair& after, Pair& best) {
  const float* const from = position(points_[after.newer]);
  if (branch >= leaves_) {
    for (std::size_t i = leaf_begin_[branch - leaves_]; i < leaf_begin_[branch - leaves_ + 1];
         ++i) {
      Pair pair{0, after.newer, stamps_[order_[i]]};
      if (pair.older >= pair.newer) continue;
      const float* const to = position(order_[i]);
      pair.distance =
          sum_of_squares(dimensions_, [&](std::size_t axis) { return from[axis] - to[axis]; });
      if (pair < best && after < pair) best = pair;
    }
    return;
  }
  const auto bound = [&](std::size_t child) {
    if (oldest_[child] >= after.newer) return Pair{kFar, kGone, kGone};
    return Pair{distance_to_box(child, from), after.newer, oldest_[child]};
  };
  const Pair left = bound(2 * branch);
  const Pair right = bound(2 * branch + 1);
  const std::size_t nearer = 2 * branch + (right < left ? 1 : 0);
  if (std::min(left, right) < best) search(nearer, after, best);
  if (std::max(left, right) < best) search(nearer ^ 1, after, best);
}

void ClosestPairs::queue_successor(const Pair& after) {
  Pair best{kFar, kGone, kGone};
  search(1, after, best);
  if (best.older != kGone) queue_.push(best);
}

}  // namespace nerode::merge
