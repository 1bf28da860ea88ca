#include "merge/posterior/rebuild.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "merge/engine/stop_poll.hpp"
#include "merge/posterior/beam_settings.hpp"

namespace nerode::merge {
namespace {

/// Red states are united if it gains more than this many bits.
constexpr double kUnitingGain = 0;

/// For each node of the tree, the red node of `folded` that its prefix leads to, or kNoNode.
std::vector<Node> red_images(const Tree& tree, std::span<const Cell> folded) {
  std::vector<Node> images(tree.cells().size());
  images[kRoot] = kRoot;
  for (Node node = kRoot; node < images.size(); ++node) {
    for (unsigned bit = 0; bit < 2 && images[node] != kNoNode; ++bit) {
      const Node child = child_of(tree.cells()[node], bit);
      const Node image = child_of(folded[images[node]], bit);
      if (child != kNoNode && (folded[image] & kRed) != 0) images[child] = image;
    }
  }
  return images;
}

/// Starts the fringe afresh, and settles every blue node that has an image. Nothing conflicts,
/// because it joins only nodes that were joined before.
void follow_images(const std::vector<Node>& images, Fringe& fringe) {
  fringe.go_to({});
  std::unordered_map<Node, std::uint32_t> places{{kRoot, 0}};
  for (std::uint32_t blue = 0; blue < fringe.blues().size();) {
    const Node image = images[fringe.merger().target(fringe.blues()[blue])];
    if (image == kNoNode) {
      ++blue;
    } else {
      const auto [place, added] = places.try_emplace(image, fringe.reds().size());
      fringe.decide({blue, added ? Decision::kPromote : place->second});
    }
  }
}

}  // namespace

void cut_edges(const Tree& tree, Brancher& brancher, std::span<const Edge> cuts, bool promote) {
  Fringe& fringe = brancher.fringe();
  std::vector<Cell> cells(fringe.merger().cells().begin(), fringe.merger().cells().end());
  for (const Edge cut : cuts) cells[cut.parent] = with_child(cells[cut.parent], cut.bit, kNoNode);
  const std::vector<Node> images = red_images(tree, cells);
  follow_images(images, fringe);
  if (!promote) return;
  const auto edge = std::ranges::find_if(fringe.blues(), [&](Edge blue) {
    return images[blue.parent] == cuts[0].parent && blue.bit == cuts[0].bit;
  });
  if (edge == fringe.blues().end()) return;
  fringe.decide({static_cast<std::uint32_t>(edge - fringe.blues().begin()), Decision::kPromote});
}

void unite_reds(const Tree& tree, Brancher& brancher, const Context& context) {
  StopPoll poll(context);
  Fringe& fringe = brancher.fringe();
  Merger& merger = fringe.merger();
  const std::vector<Node>& reds = fringe.reds();
  const std::size_t decisions = fringe.decisions().size();
  const double merge = brancher.posterior().prior(reds.size(), decisions + 1) -
                       brancher.posterior().prior(reds.size(), decisions);
  brancher.add_work(kBeamSettings.work_a_pair_of_reds * reds.size() * reds.size());
  std::vector<Node> leaders(tree.cells().size());
  std::ranges::iota(leaders, 0);
  const std::size_t start = merger.mark();
  for (std::size_t later = 1; later < reds.size() && !poll.stopped(); ++later) {
    for (std::size_t earlier = 0; earlier < later && !poll.due(merger); ++earlier) {
      const std::size_t mark = merger.mark();
      const Evidence evidence = merger.unite(reds[earlier], reds[later], leaders);
      if (evidence == kConflict) continue;
      // It is one merge more, but each red state that goes takes about one merge with it.
      const auto gone = std::ranges::count_if(merger.steps_since(mark), [&](const auto& step) {
        return (step.before & merger.cell(step.absorbed) & (kRed | kInner)) == kRed;
      });
      if (Posterior::bits(evidence) + merge * (1 - static_cast<double>(gone)) <= kUnitingGain) {
        merger.separate(mark, leaders);
      }
    }
  }
  if (merger.mark() == start || poll.stopped()) return merger.undo(start);
  const std::vector<Cell> united = follow_leaders(merger.cells(), leaders);
  merger.undo(start);
  follow_images(red_images(tree, united), fringe);
}

}  // namespace nerode::merge
