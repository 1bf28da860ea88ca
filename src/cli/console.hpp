#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "cluster/scheduler.hpp"

namespace nerode::cli {

/// Notes and progress on standard error: a bar on a terminal, plain lines in a log.
class Console {
 public:
  explicit Console(bool silent);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  void note(std::string_view line);
  void progress(const Progress& progress);

 private:
  void clear_bar();

  bool silent_;
  bool terminal_;
  bool bar_shown_ = false;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();
  double next_line_seconds_ = 1;
};

/// Writes a result to standard output. Throws if it cannot.
void print(std::string_view text);

/// "45 s", "12 min" or "3.5 h".
std::string duration_text(double seconds);

}  // namespace nerode::cli
