#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <system_error>

#include "formats/text.hpp"
#include "nerode/core/option.hpp"

namespace nerode::cli {
namespace {

// A log on a full disk must not end the job, so a failure here is ignored.
void log(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Console::Console(bool silent) : silent_(silent), terminal_(isatty(STDERR_FILENO) != 0) {}

Console::~Console() { clear_bar(); }

void Console::note(std::string_view line) {
  if (silent_) return;
  const std::scoped_lock lock(mutex_);
  clear_bar();
  log(fmt::format("nerode: {}\n", valid_utf8(with_flags(line))));
}

void Console::progress(const Progress& progress) {
  if (silent_) return;
  const std::scoped_lock lock(mutex_);
  const std::string text =
      fmt::format("{:3.0f}%  {}/{} units  {} left", std::floor(100 * progress.share_done),
                  progress.units_done, progress.units,
                  std::isnan(progress.seconds_left) ? "?" : duration_text(progress.seconds_left));
  if (terminal_) {
    constexpr std::size_t kWidth = 30;
    const std::string filled(static_cast<std::size_t>(kWidth * progress.share_done), '#');
    log(fmt::format("\r[{:.<{}}] {}\x1b[K", filled, kWidth, text));
    bar_shown_ = true;
    return;
  }
  // Lines come ever more seldom, down to one a minute, so that a long job's log stays short.
  const double elapsed = seconds_since(start_);
  if (elapsed < next_line_seconds_ && progress.units_done < progress.units) return;
  next_line_seconds_ = elapsed + std::clamp(elapsed / 4, 2.0, 60.0);
  log(fmt::format("nerode: {}\n", text));
}

void Console::clear_bar() {
  if (bar_shown_) log("\r\x1b[K");
  bar_shown_ = false;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace nerode::cli
