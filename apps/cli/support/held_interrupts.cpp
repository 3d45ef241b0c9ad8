#include "cli/support/held_interrupts.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

#ifdef _WIN32
constexpr std::array requests{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array requests{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif

std::atomic<int> waiting = 0;
std::mutex holders_mutex;
int holders = 0;
std::array<void (*)(int), requests.size()> old_handlers;

void hold(int signal) {
  waiting = signal;
  // Windows forgets a handler once it has run.
  std::signal(signal, hold);
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
  const std::scoped_lock lock(holders_mutex);
  if (is_one_waiting()) throw InputError("the run", "was interrupted");
  if (holders++ != 0) return;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    old_handlers[i] = std::signal(requests[i], hold);
    // As under nohup.
    if (old_handlers[i] == SIG_IGN) std::signal(requests[i], SIG_IGN);
  }
}

HeldInterrupts::~HeldInterrupts() {
  const std::scoped_lock lock(holders_mutex);
  if (--holders != 0) return;
  for (std::size_t i = 0; i < requests.size(); ++i) std::signal(requests[i], old_handlers[i]);
  if (const int signal = waiting.exchange(0)) std::raise(signal);
}

bool HeldInterrupts::is_one_waiting() { return waiting != 0; }

}  // namespace sectorkit::cli
