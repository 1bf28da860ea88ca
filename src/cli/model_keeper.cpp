#include "cli/model_keeper.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "formats/text.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {
namespace {

constexpr std::string_view kEffortMark = "// effort ";

}  // namespace

ModelKeeper::ModelKeeper(std::string output, bool overwrite, Model like, std::uint64_t job)
    : output_(std::move(output)),
      kept_path_(link_target(output_) + ".partial.dot"),
      job_mark_(fmt::format(" of job {:016x}\n", job)),
      overwrite_(overwrite),
      best_(std::move(like)) {
  best_.finished = false;
}

std::string ModelKeeper::take_over_kept() {
  if (output_ == kStandardOutput || !is_on_disk(kept_path_)) return {};
  const Text kept = Text::load(kept_path_);
  const std::size_t end = kept.contents().rfind(kEffortMark);
  if (end == std::string_view::npos || !kept.contents().ends_with(job_mark_)) return {};
  kept_text_ = kept.contents().substr(0, end);
  effort_ = effort_in(kept.contents());
  return std::string(kept.contents());
}

double ModelKeeper::effort_in(std::string_view kept) {
  kept.remove_prefix(kept.rfind(kEffortMark) + kEffortMark.size());
  const double effort = parse_number<double>(take_token(kept)).value_or(0);
  return effort > 0 ? effort : 0;
}

void ModelKeeper::count_effort(double effort) {
  const std::scoped_lock lock(mutex_);
  effort_ += effort;
  if (!kept_text_.empty() && timer_.due()) write_kept();
}

void ModelKeeper::write_kept() const {
  write_output_like(output_, kept_path_,
                    fmt::format("{}{}{:.2f}{}", kept_text_, kEffortMark, effort_, job_mark_));
}

void ModelKeeper::keep(const Dfa& dfa) {
  if (output_ == kStandardOutput) return;
  const std::scoped_lock lock(mutex_);
  kept_text_ = dot_text(dfa, best_.splitting);
  write_kept();
  best_.classifier = dfa;
  unsaved_ = true;
}

void ModelKeeper::save_kept() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(unsaved_, false) || name_is_taken()) return;
  save_model(best_, output_, overwrite_);
  overwrite_ = true;  // The file is ours now.
}

void ModelKeeper::save(const Model& model, bool resumable) {
  if (resumable) keep(*model.dfa());
  const std::scoped_lock lock(mutex_);
  unsaved_ = false;
  const std::string path = name_is_taken() ? free_name_beside(output_) : output_;
  save_model(model, path, overwrite_);
  if (output_ != kStandardOutput && !resumable) remove_output(kept_path_);
  if (path != output_)
    throw std::runtime_error(
        fmt::format("{} appeared during the run; the model is in {}", output_, path));
}

bool ModelKeeper::name_is_taken() const {
  return !overwrite_ && output_ != kStandardOutput && std::filesystem::exists(output_);
}

}  // namespace nerode::cli
