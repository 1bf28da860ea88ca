#include "python/interruptible.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <pybind11/pybind11.h>

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "formats/text.hpp"
#include "nerode/core/option.hpp"

namespace nerode::python {
namespace {

namespace py = pybind11;

struct Note {
  std::string text;
  bool warning = false;
};

void pass_on(const Note& note) {
  if (!note.warning) {
    py::module_::import("logging").attr("getLogger")("nerode").attr("info")("%s", note.text);
  } else if (PyErr_WarnEx(PyExc_UserWarning, note.text.c_str(), 2) != 0) {
    throw py::error_already_set();
  }
}

}  // namespace

std::string with_keywords(std::string_view message) {
  return valid_utf8(spell_options(message, [](std::string_view name, std::string_view value) {
    std::string keyword(name);
    std::ranges::replace(keyword, '-', '_');
    if (value.empty()) return '`' + keyword + '`';
    if (value == "yes" || value == "no") return keyword + (value == "yes" ? "=True" : "=False");
    const bool word = value[0] >= 'a' && value[0] <= 'z';
    return fmt::format("{0}={1}{2}{1}", keyword, word ? "'" : "", value);
  }));
}

Context warning_context() {
  return {.note = [](std::string_view text) { pass_on({with_keywords(text), true}); }};
}

void run_interruptibly(std::optional<int> threads, const std::function<void(Context&)>& work) {
  if (threads && (*threads < 1 || *threads > 4096))
    throw InputError("threads must be from 1 to 4096");
  std::atomic<bool> stop = false;
  std::mutex mutex;
  std::vector<Note> notes;
  Context context{.threads = threads.value_or(omp_get_max_threads())};
  context.stop_requested = [&] { return stop.load(std::memory_order_relaxed); };
  const auto sink = [&](bool warning) {
    return [&, warning](std::string_view text) {
      const std::scoped_lock lock(mutex);
      notes.push_back({with_keywords(text), warning});
    };
  };
  context.note = sink(true);
  context.inform = sink(false);
  const auto take_notes = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(notes, {});
  };

  std::future<void> running = std::async(std::launch::async, work, std::ref(context));
  try {
    for (bool done = false; !done;) {
      {
        const py::gil_scoped_release unlocked;
        done = running.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
      }
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      for (const Note& note : take_notes()) pass_on(note);
    }
  } catch (...) {
    stop = true;
    const py::gil_scoped_release unlocked;
    running.wait();
    throw;
  }
  running.get();
}

}  // namespace nerode::python
