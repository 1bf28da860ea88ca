#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "nerode/learn/model.hpp"

namespace nerode::cli {

/// Sees to it that what `learn` has found outlasts the process. Safe from many threads.
class ModelKeeper {
 public:
  /// Each model gets the method, facts and splitting of `like`.
  ModelKeeper(std::string output, bool overwrite, Model like);

  /// Puts the best automaton so far in OUT.partial.dot.
  void keep(const Dfa& dfa);
  /// Gives that automaton the output's name at once: a launcher's kill soon follows its signal.
  void save_kept();
  /// Writes the result. If a file has appeared that may not be replaced, takes a free name and
  /// throws to say which.
  void save(const Model& model);

 private:
  [[nodiscard]] bool name_is_taken() const;

  std::string output_;
  std::string kept_path_;
  bool overwrite_;
  Model best_;
  bool unsaved_ = false;
  std::mutex mutex_;
};

}  // namespace nerode::cli
