// What libFuzzer calls.

#include "fuzz/target.hpp"

#include <fmt/core.h>
#include <sys/time.h>

#include <csignal>
#include <cstdlib>
#include <span>

#include "base/parallel.hpp"
#include "io/file.hpp"
#include "support/failure.hpp"

namespace sectorkit::fuzz {
namespace {

/// Of processor time, since libFuzzer's own limit goes by the clock, and so by the machine's load.
constexpr int seconds_per_input = 20;

/// Returns the refusal, if any.
std::string run(const Blob& input) {
  const itimerval limit{.it_value = {.tv_sec = seconds_per_input}};
  const itimerval none{};
  setitimer(ITIMER_PROF, &limit, nullptr);
  std::string refusal = test::failure_of([&] { consume(input); });
  setitimer(ITIMER_PROF, &none, nullptr);
  return refusal;
}

void write_and_check_seeds(const std::filesystem::path& folder) {
  create_directories(folder);
  for (const Seed& seed : seeds()) {
    replace_file(folder / seed.name, seed.input);
    fmt::print(stderr, "Seed {}\n", seed.name);
    const std::string refusal = run(seed.input);
    if (seed.refusal.empty() ? refusal.empty() : refusal.find(seed.refusal) != std::string::npos) {
      continue;
    }
    fmt::print(stderr, "Expected \"{}\", and got \"{}\"\n", seed.refusal, refusal);
    std::exit(EXIT_FAILURE);
  }
}

}  // namespace

void require(bool is_kept, const char* promise) {
  if (is_kept) return;
  fmt::print(stderr, "Broken promise: {}\n", promise);
  std::abort();
}

// NOLINTBEGIN(readability-identifier-naming)

/// Takes `--seeds=FOLDER`, which libFuzzer passes over.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  set_thread_count(1);
  std::signal(SIGPROF, [](int) { std::abort(); });
  // `ulimit -t` then ends a run in good order.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  constexpr std::string_view option = "--seeds=";
  for (const std::string_view word : std::span(*words, *count)) {
    if (word.starts_with(option)) write_and_check_seeds(word.substr(option.size()));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  run(Blob(nullptr, {data, size}));
  return 0;
}

// NOLINTEND(readability-identifier-naming)

}  // namespace sectorkit::fuzz
