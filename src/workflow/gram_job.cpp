#include "workflow/gram_job.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "cluster/message.hpp"

namespace nerode {

GramJob::GramJob(const GramProblem& problem, const GramPlan& plan, const std::string& path,
                 ResumableFile* output, std::size_t threads)
    : problem_(problem),
      plan_(plan),
      tiles_(plan.tiling.tiles(problem)),
      units_a_tile_(units_a_tile(plan.tiling)),
      estimators_(threads, TileEstimator(problem)),
      writer_(path, plan.place, plan.known, problem.symmetric()),
      // Sums are of the entries that are not known, so they fit no other number of those.
      sums_(parts_path(path) / std::to_string(plan.known.rows), plan.tiling.parts,
            unfinished_path(path)),
      output_(output),
      parts_saved_(units()) {
  if (output == nullptr || !split()) return;
  if (plan.known.rows == 0) adopt_checkpoint(checkpoint_path(path), sums_);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (output->done(tile)) continue;
    for (const std::uint64_t part : sums_.saved_parts(tile))
      parts_saved_.at(tile * units_a_tile_ + part) = true;
  }
}

double GramJob::cost(std::size_t unit) const {
  return 1 + (split() && writes(unit) ? 0 : entries_in(problem_, new_part_of(unit)));
}

void GramJob::put_in_order(std::vector<std::uint64_t>& units, std::size_t workers) const {
  if (!split()) return Job::put_in_order(units, workers);
  // A tile is written so much later that its parts have mostly ended.
  std::ranges::stable_sort(
      units, {}, [&](std::uint64_t unit) { return unit + (writes(unit) ? 3 * workers : 0); });
}

Bytes GramJob::run(std::size_t unit, std::size_t thread, const Context& context) {
  const std::size_t number = unit / units_a_tile_;
  const std::uint64_t part = unit % units_a_tile_;
  TileEstimator& estimator = estimators_[thread];
  if (const Tile unknown = new_part_of(unit); !unknown.columns.empty()) {
    if (split() && writes(unit)) {
      estimator.adopt(unknown, await_sums(number, context));
    } else {
      estimator.count(unknown, {part, plan_.tiling.parts}, context);
      if (split()) sums_.add(number, {&part, 1}, estimator.sums());
    }
  }
  return writes(unit) ? MessageWriter().put(writer_.write(tiles_[number], estimator)).take()
                      : Bytes();
}

std::vector<std::uint64_t> GramJob::await_sums(std::size_t tile, const Context& context) {
  for (const Clock::time_point start = Clock::now(); !context.should_stop();) {
    if (auto sums = sums_.take_whole(tile)) return std::move(*sums);
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::clamp(seconds_since(start) / 8, 2e-4, 0.05)));
  }
  throw Interrupted();
}

void GramJob::flush() {
  sums_.save();
  // The root's commit flushes the same file.
  if (output_ == nullptr) writer_.sync();
}

bool GramJob::finished(std::size_t unit) const {
  return output_->done(unit / units_a_tile_) || parts_saved_[unit];
}

void GramJob::record(const Outcome& outcome) {
  if (!writes(outcome.unit)) return;
  const std::size_t tile = outcome.unit / units_a_tile_;
  output_->mark_done(tile, MessageReader(outcome.result).get<std::uint64_t>());
  if (split()) uncommitted_tiles_.push_back(tile);
}

void GramJob::commit() {
  output_->commit();
  for (const std::size_t tile : std::exchange(uncommitted_tiles_, {})) sums_.remove(tile);
}

}  // namespace nerode
