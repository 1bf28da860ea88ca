#include "workflow/sweep_workflow.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cluster/message.hpp"
#include "store/sweep_file.hpp"

namespace nerode {
namespace {

/// Rows are small, so they travel to the root, which is the only writer.
class SweepJob : public Job {
 public:
  SweepJob(const Grid& grid, SweepWriter* output, int threads)
      : grid_(grid), output_(output), threads_(threads) {}

  [[nodiscard]] std::size_t units() const override { return grid_.units(); }
  [[nodiscard]] double cost(std::size_t unit) const override { return grid_.cost(unit); }
  Bytes run(std::size_t unit, std::size_t /*thread*/, const Context& context) override {
    return MessageWriter().put_array(grid_.run_unit(unit, context)).take();
  }
  [[nodiscard]] bool finished(std::size_t unit) const override {
    return std::ranges::all_of(grid_.runs_of(unit),
                               [this](std::uint64_t run) { return output_->file().done(run); });
  }
  void record(const Outcome& outcome) override {
    const auto rows = MessageReader(outcome.result).get_array<std::vector<Row>>();
    output_->write(outcome.unit,
                   {outcome.rank * threads_ + outcome.thread, outcome.start, outcome.end}, rows);
  }
  void commit() override { output_->file().commit(); }

 private:
  const Grid& grid_;
  SweepWriter* output_;
  std::uint32_t threads_;
};

void report_troubled_runs(const Grid& grid, const Setting& setting) {
  const std::vector<RunStatus> statuses = read_statuses(setting.output);
  if (const auto late = std::ranges::count(statuses, RunStatus::timed_out); late > 0) {
    setting.context.note(fmt::format("{} of {} runs reached ‹time-limit›", late, statuses.size()));
  }
  const auto first = std::ranges::find(statuses, RunStatus::failed);
  if (first == statuses.end()) return;
  const Row row = read_sweep(setting.output).rows[first - statuses.begin()];
  const RunKey key = grid.shape().key(row.run);
  throw std::runtime_error(fmt::format(
      "{} of {} runs failed, and their rows in {} say why. The first, {} on {}: {}",
      std::ranges::count(statuses, RunStatus::failed), statuses.size(), setting.output,
      grid.shape().methods[key.method], grid.shape().problems[key.problem], row.reason.data()));
}

}  // namespace

void run_sweep(const Grid& grid, const Setting& setting) {
  std::optional<SweepWriter> output;
  if (setting.ranks.is_root()) {
    output.emplace(setting.output, grid, setting.overwrite, launch_of(setting));
  }
  const bool finished_here = output && output->file().state() == ResumableFile::State::finished;
  const Bytes plan = setting.ranks.broadcast(
      MessageWriter().put_array(grid.fingerprint()).put(finished_here).take());
  MessageReader from_root(plan);
  if (from_root.get_array<std::string>() != grid.fingerprint()) {
    throw InputError("the input files differ from those that rank 0 read");
  }
  if (from_root.get<bool>()) {
    note_already_finished(setting);
  } else {
    SweepJob job(grid, output ? &*output : nullptr, setting.context.threads);
    run_to_end(job, fmt::format("{} runs", grid.shape().runs()), setting, [&] {
      if (const std::size_t left = output->file().items_left()) {
        throw std::runtime_error(fmt::format(
            "{} of {} runs ran out of memory, and the others are saved. The same command tries "
            "them again: give it more memory or fewer ‹threads›",
            left, grid.shape().runs()));
      }
      output->file().finish();
    });
  }
  if (output) report_troubled_runs(grid, setting);
}

Forecast forecast_sweep(const Grid& grid, const Setting& setting) {
  const std::uint64_t before = peak_memory();
  const Grid::Seconds seconds = grid.estimate_seconds(setting.context);
  const std::uint64_t per_thread = peak_memory() - before;
  return {grid.units(), before + per_thread * setting.context.threads + 2 * grid.shape().runs(),
          SweepWriter::bytes_for(grid), seconds.expected,
          seconds.guessed ? std::optional(seconds.least) : std::nullopt};
}

}  // namespace nerode
