// Units a second that the scheduler hands out and takes back, when units do nothing.
// Under a launcher the root's own threads are held, so that every unit crosses between ranks.
//
//   [mpirun -np 2] scheduler_rate UNITS THREADS

#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <string>
#include <thread>

#include "cluster/scheduler.hpp"

namespace {

class EmptyJob : public nerode::Job {
 public:
  EmptyJob(std::size_t units, std::size_t held_threads) : units_(units), held_(held_threads) {}

  [[nodiscard]] std::size_t units() const override { return units_; }
  [[nodiscard]] double cost(std::size_t /*unit*/) const override { return 1; }
  nerode::Bytes run(std::size_t /*unit*/, std::size_t /*thread*/,
                    const nerode::Context& /*context*/) override {
    while (held_ > 0 && recorded_ + held_ < units_) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return {};
  }
  [[nodiscard]] bool finished(std::size_t /*unit*/) const override { return false; }
  void record(const nerode::Outcome& /*outcome*/) override { ++recorded_; }
  void commit() override {}

 private:
  std::size_t units_;
  std::size_t held_;
  std::atomic<std::size_t> recorded_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw nerode::InputError("usage: scheduler_rate UNITS THREADS");
  nerode::Ranks ranks;
  const nerode::Context context{.threads = std::stoi(argv[2])};
  EmptyJob job(std::stoul(argv[1]), ranks.is_root() && ranks.size() > 1 ? context.threads : 0);
  const auto start = nerode::Clock::now();
  nerode::run_job(job, ranks, context, [](const nerode::Progress&) {});
  const double rate = static_cast<double>(job.units()) / nerode::seconds_since(start);
  if (ranks.is_root()) fmt::print("{:.0f}\n", rate);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
