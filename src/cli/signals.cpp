#include "cli/signals.hpp"

#include <atomic>
#include <csignal>

namespace nerode::cli {
namespace {

std::atomic<bool> signalled = false;  // A handler can reach nothing but a global.

}  // namespace

void stop_on_signals(Context& context) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Under nohup.
    action = {};
    action.sa_handler = [](int) { signalled = true; };
    action.sa_flags = SA_RESTART | (signal == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
    sigaction(signal, &action, nullptr);
  }
  context.stop_requested = [] { return signalled.load(std::memory_order_relaxed); };
}

void hold_termination(bool held) {
  sigset_t termination;
  sigemptyset(&termination);
  sigaddset(&termination, SIGTERM);
  pthread_sigmask(held ? SIG_BLOCK : SIG_UNBLOCK, &termination, nullptr);
}

}  // namespace nerode::cli
