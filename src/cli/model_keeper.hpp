#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "core/progress_timer.hpp"
#include "nerode/learn/model.hpp"

namespace nerode::cli {

/// Sees to it that what `learn` has found outlasts the process. Safe from many threads.
class ModelKeeper {
 public:
  /// Each model gets the method, facts and splitting of `like`. `job` tells this sample, method and
  /// options from others.
  ModelKeeper(std::string output, bool overwrite, Model like, std::uint64_t job);

  /// The DOT text that an earlier run of this job kept. Empty if there is none. Its effort counts
  /// on.
  std::string take_over_kept();
  /// What the runs up to such a text had spent.
  static double effort_in(std::string_view kept);
  void count_effort(double effort);

  /// Puts the best automaton so far in OUT.partial.dot.
  void keep(const Dfa& dfa);
  /// Gives that automaton the output's name at once: a launcher's kill soon follows its signal.
  void save_kept();
  /// Writes the result. If a file has appeared that may not be replaced, takes a free name and
  /// throws to say which. If `resumable`, the model also stays in OUT.partial.dot.
  void save(const Model& model, bool resumable);

 private:
  [[nodiscard]] bool name_is_taken() const;
  void write_kept() const;

  std::string output_;
  std::string kept_path_;
  std::string kept_text_;  ///< Without its last line, which has the effort and the job.
  std::string job_mark_;
  double effort_ = 0;
  ProgressTimer timer_;
  bool overwrite_;
  Model best_;
  bool unsaved_ = false;
  std::mutex mutex_;
};

}  // namespace nerode::cli
