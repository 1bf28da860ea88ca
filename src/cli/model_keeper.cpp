#include "cli/model_keeper.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "formats/text.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/store/model_file.hpp"
#include "store/output_file.hpp"

namespace nerode::cli {

ModelKeeper::ModelKeeper(std::string output, bool overwrite, Model like, std::uint64_t job)
    : output_(std::move(output)),
      kept_path_(link_target(output_) + ".partial.dot"),
      last_line_(fmt::format("// job {:016x}\n", job)),
      overwrite_(overwrite),
      best_(std::move(like)) {
  best_.finished = false;
}

std::string ModelKeeper::kept_earlier() const {
  if (output_ == kStandardOutput || !is_on_disk(kept_path_)) return {};
  const Text kept = Text::load(kept_path_);
  return std::string(kept.contents().ends_with(last_line_) ? kept.contents() : "");
}

void ModelKeeper::keep(const Dfa& dfa) {
  if (output_ == kStandardOutput) return;
  const std::scoped_lock lock(mutex_);
  write_output_like(output_, kept_path_, dot_text(dfa, best_.splitting) + last_line_);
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
