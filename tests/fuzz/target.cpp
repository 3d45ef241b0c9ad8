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

// NOLINTBEGIN(readability-redundant-declaration): in a unity build, most are defined above.
#define TARGET(name)                 \
  namespace name##_fuzzer {          \
    void consume(const Blob& input); \
    std::vector<Seed> seeds();       \
  }
#include "targets.inc"
#undef TARGET
// NOLINTEND(readability-redundant-declaration)

namespace {

Target chosen{};

Target target_named(std::string_view wanted) {
#define TARGET(name) \
  if (wanted == #name) return {name##_fuzzer::consume, name##_fuzzer::seeds};
#include "targets.inc"
#undef TARGET
  fmt::print(stderr, "Give --target=NAME, for one of the files tests/fuzz/NAME_fuzzer.cpp\n");
  std::exit(EXIT_FAILURE);
}

/// What follows `prefix` in the first word that starts with it.
std::string_view option(std::span<char*> words, std::string_view prefix) {
  for (const std::string_view word : words) {
    if (word.starts_with(prefix)) return word.substr(prefix.size());
  }
  return {};
}

/// Of processor time, since libFuzzer's own limit goes by the clock, and so by the machine's load.
constexpr int seconds_per_input = 20;

/// Returns the refusal, if any.
std::string run(const Blob& input) {
  const itimerval limit{.it_value = {.tv_sec = seconds_per_input}};
  const itimerval none{};
  setitimer(ITIMER_PROF, &limit, nullptr);
  std::string refusal = test::failure_of([&] { chosen.consume(input); });
  setitimer(ITIMER_PROF, &none, nullptr);
  return refusal;
}

void write_and_check_seeds(const std::filesystem::path& folder) {
  create_directories(folder);
  for (const Seed& seed : chosen.seeds()) {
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

/// Takes `--target=NAME` and `--seeds=FOLDER`, which libFuzzer passes over.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  set_thread_count(1);
  std::signal(SIGPROF, [](int) { std::abort(); });
  // `ulimit -t` then ends a run in good order.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  const std::span all(*words, *count);
  chosen = target_named(option(all, "--target="));
  const std::string_view folder = option(all, "--seeds=");
  if (!folder.empty()) write_and_check_seeds(folder);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  run(Blob(nullptr, {data, size}));
  return 0;
}

// NOLINTEND(readability-identifier-naming)

}  // namespace sectorkit::fuzz
