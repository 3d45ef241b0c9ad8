#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

namespace sectorkit {

/// Hands out the numbers below a count, each once, to any thread.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t count) : count_(count) {}

  [[nodiscard]] std::optional<std::size_t> next() {
    const std::size_t index = next_.fetch_add(1, std::memory_order_relaxed);
    return index < count_ ? std::optional(index) : std::nullopt;
  }
  void close() { next_ = count_; }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
};

/// Runs `worker` on as many threads as help, all on one queue, so that each can keep scratch
/// space. Calls may nest: idle threads join the inner work. Rethrows a worker's exception.
void parallel_work(std::size_t count, const std::function<void(WorkQueue&)>& worker);

/// Runs `body` for each index below `count`. Of its exceptions, rethrows the lowest index's.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Runs `body(first, last)` on consecutive ranges of at most `grain` indices.
void parallel_for_ranges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& body);

/// Sets how many threads serve work that the calling thread starts. 0 means one per core.
void set_thread_count(int threads);

/// Sets that number for as long as it lives, unless `threads` is 0. A program that links us may use
/// OpenMP itself, and keeps its own setting.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;
  ~ThreadLimit() { set_thread_count(before_); }

 private:
  int before_;
};

}  // namespace sectorkit
