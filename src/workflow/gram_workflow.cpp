#include "workflow/gram_workflow.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "cluster/message.hpp"
#include "kernel/plain_entries.hpp"
#include "store/gram_reader.hpp"
#include "store/output_file.hpp"
#include "workflow/gram_job.hpp"

namespace nerode {
namespace {

GramProblem problem_of(const GramRequest& request, const Setting& setting) {
  return {request.input, request.against ? *request.against : request.input, request.spec,
          setting.context.seed, request.precision};
}

MatrixPlace place_of(const GramProblem& problem, const GramRequest& request) {
  return MatrixPlace::plan(problem.rows().size(), problem.columns().size(), request.precision);
}

Tiling tiling_for(const GramProblem& problem, const Setting& setting) {
  const auto threads = static_cast<std::size_t>(setting.context.threads);
  return choose_tiling(problem, setting.ranks.size() * threads, threads, setting.context);
}

/// Of the finished matrix that the request extends, once it is sure to be whole.
MatrixPlace known_matrix(const GramRequest& request, const Setting& setting) {
  if (request.known == 0) return {};
  const GramReader known(setting.output);
  known.verify(setting.context);
  if (known.sample().fingerprint() != request.known_fingerprint)
    throw InputError(setting.output + " changed while it was being read");
  return locate_matrix(known.file(), {request.known, request.known, request.precision});
}

/// None if it is finished.
std::optional<GramPlan> open_gram_output(std::optional<ResumableFile>& output,
                                         const GramProblem& problem, const GramRequest& request,
                                         const Setting& setting) {
  using enum ResumableFile::Replaces;
  const Sample* against = request.against ? &*request.against : nullptr;
  output.emplace(
      setting.output, "gram",
      gram_identity(problem, request.input, against, setting.context.seed, request.precision),
      setting.overwrite   ? any_file
      : request.known > 0 ? finished_file
                          : nothing);
  if (output->state() == ResumableFile::State::finished) {
    GramReader(setting.output).verify(setting.context);
    return std::nullopt;
  }

  const MatrixPlace known = known_matrix(request, setting);
  const MatrixPlace place = place_of(problem, request);
  if (output->state() == ResumableFile::State::absent) {
    const Tiling tiling = tiling_for(problem, setting);
    output->make_room(place.bytes());
    output->create(tiling.tiles(problem).size(), [&](h5::File& file) {
      lay_out_gram(file, place, tiling, request.input, against);
    });
  }
  output->start(launch_of(setting));
  return GramPlan{stored_tiling(output->file()), locate_matrix(output->file(), place), known};
}

void check_and_finish(ResumableFile& output, const GramProblem& problem, const MatrixPlace& place,
                      const Context& context) {
  // Opened anew, since NFS shows other nodes' writes only then.
  const RawFile matrix(unfinished_path(output.path()), O_RDONLY);
  try {
    check_entries(
        problem,
        [&](std::size_t row, std::size_t column) { return place.read_entry(matrix, row, column); },
        context);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{0} is wrong: {1}. Remove {0}, and try another ‹vector-target›",
                    unfinished_path(output.path()), error.what()));
  }
  output.finish({place.offset, place.bytes()});
}

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The seconds of a whole tile, from the time of a slice of its DFAs and the cost model's ratio.
double time_tile(const GramProblem& problem, const Tile& tile, TileEstimator& estimator,
                 const Context& context) {
  constexpr double kSliceSeconds = 0.15;
  const TileLayout layout(problem, tile);
  const double modelled = layout.counting_seconds({});
  // The last part is never empty, however few DFAs a size has.
  const auto parts = static_cast<std::size_t>(std::ceil(modelled / kSliceSeconds));
  const Part slice{parts - 1, parts};
  const double start = processor_seconds();
  estimator.count(tile, slice, context);
  const double counted = processor_seconds();
  std::vector<double> row(tile.columns.size());
  for (std::size_t i = 0; i < tile.rows.size(); ++i)
    estimator.write_rows({i, i + 1}, row.data(), 0);
  return (counted - start) * modelled / layout.counting_seconds(slice) +
         (processor_seconds() - counted);
}

}  // namespace

void run_gram(const GramRequest& request, const Setting& setting) {
  const GramProblem problem = problem_of(request, setting);
  std::optional<ResumableFile> output;
  std::optional<GramPlan> shared;
  if (setting.ranks.is_root()) shared = open_gram_output(output, problem, request, setting);
  shared = MessageReader(setting.ranks.broadcast(MessageWriter().put(shared).take()))
               .get<std::optional<GramPlan>>();
  if (!shared) return note_already_finished(setting);

  const GramPlan& plan = *shared;
  GramJob job(problem, plan, setting.output, output ? &*output : nullptr, setting.context.threads);
  run_to_end(job,
             fmt::format("{} x {} matrix ({})", plan.place.rows, plan.place.columns,
                         size_text(plan.place.bytes())),
             setting, [&] { check_and_finish(*output, problem, plan.place, setting.context); });
}

Forecast forecast_gram(const GramRequest& request, const Setting& setting) {
  constexpr std::size_t kTilesTimed = 4;
  constexpr double kBytesWrittenPerSecond = 1e9;
  const std::uint64_t memory_before = peak_memory();
  const GramProblem problem = problem_of(request, setting);
  const Tiling tiling = tiling_for(problem, setting);
  std::vector<Tile> tiles = tiling.tiles(problem);
  const std::size_t units = tiles.size() * units_a_tile(tiling);
  for (Tile& tile : tiles) tile = past_known(tile, request.known);
  std::erase_if(tiles, [](const Tile& tile) { return tile.columns.empty(); });

  // Each timed tile stands for its share of the list, which is sorted by size.
  TileEstimator estimator(problem);
  double seconds = 0;
  const std::size_t timed = std::min(kTilesTimed, tiles.size());
  for (std::size_t i = 0; i < timed; ++i) {
    const Range share = Part{i, timed}.of(tiles.size());
    const Tile& tile = tiles[share.begin + share.size() / 3];
    const double rate =
        time_tile(problem, tile, estimator, setting.context) / entries_in(problem, tile);
    for (std::size_t t = share.begin; t < share.end; ++t)
      seconds += rate * entries_in(problem, tiles[t]);
  }
  const std::uint64_t disk = place_of(problem, request).bytes();
  const std::size_t busy_threads = std::min<std::size_t>(setting.context.threads, units);
  return {units, memory_before + busy_threads * tiling.bytes_per_thread(problem), disk,
          seconds + static_cast<double>(disk) / kBytesWrittenPerSecond};
}

}  // namespace nerode
