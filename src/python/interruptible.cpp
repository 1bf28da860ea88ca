#include "python/interruptible.hpp"

#include <omp.h>
#include <pybind11/pybind11.h>

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "formats/text.hpp"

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

Context warning_context() {
  return {.note = [](std::string_view text) { pass_on({valid_utf8(text), true}); }};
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
      notes.push_back({valid_utf8(text), warning});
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
