#include "base/parallel.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <array>
#include <exception>
#include <mutex>
#include <thread>

#include "base/side_by_side.hpp"

namespace sectorkit {
namespace {

/// No exception may leave an OpenMP task. This keeps the one of lowest rank.
class Failure {
 public:
  void record(std::size_t rank) {
    const std::lock_guard lock(mutex_);
    if (error_ && rank_ <= rank) return;
    error_ = std::current_exception();
    rank_ = rank;
  }
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::mutex mutex_;
  std::exception_ptr error_;
  std::size_t rank_ = 0;
};

}  // namespace

#ifdef _OPENMP

namespace {

void run_as_tasks(std::size_t copies, const std::function<void()>& task) {
  // A plain taskwait would also wait for the tasks of a loop further out.
#pragma omp taskgroup
  {
    for (std::size_t i = 1; i < copies; ++i) {
#pragma omp task default(none) shared(task)
      task();
    }
    task();
  }
}

}  // namespace

void parallel_work(std::size_t count, const std::function<void(WorkQueue&)>& worker) {
  WorkQueue queue(count);
  const bool nested = omp_in_parallel() != 0;
  // A caller that asks for one thread gets one, even inside a team.
  const int allowed = omp_get_max_threads();
  const auto threads =
      static_cast<std::size_t>(nested && allowed > 1 ? omp_get_num_threads() : allowed);
  const std::size_t copies = std::min(count, threads);
  // A lone item still gets a team, whose other threads serve the work nested in it.
  if (count == 0 || threads == 1 || (nested && copies == 1)) return worker(queue);

  Failure failure;
  const std::function<void()> task = [&] {
    try {
      worker(queue);
    } catch (...) {
      failure.record(0);
      queue.close();
    }
  };
  if (nested) {
    run_as_tasks(copies, task);
  } else {
    // Threads that wait at the end of the region take up nested tasks.
#pragma omp parallel default(none) shared(task, copies)
    if (static_cast<std::size_t>(omp_get_thread_num()) < copies) task();
  }
  failure.rethrow();
}

void set_thread_count(int threads) {
  omp_set_num_threads(threads > 0 ? threads : omp_get_num_procs());
}

ThreadLimit::ThreadLimit(int threads) : before_(omp_get_max_threads()) {
  if (threads > 0) set_thread_count(threads);
}

#else

void parallel_work(std::size_t count, const std::function<void(WorkQueue&)>& worker) {
  WorkQueue queue(count);
  worker(queue);
}

void set_thread_count(int /*threads*/) {}

ThreadLimit::ThreadLimit(int /*threads*/) : before_(1) {}

#endif

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  Failure failure;
  parallel_work(count, [&](WorkQueue& queue) {
    while (const std::optional<std::size_t> index = queue.next()) {
      try {
        body(*index);
      } catch (...) {
        failure.record(*index);
        queue.close();
      }
    }
  });
  failure.rethrow();
}

void side_by_side(const std::function<void()>& longer, const std::function<void()>& shorter) {
  // While the caller waits for a task, OpenMP gives it none of that task's own tasks. So the caller
  // must be the one to take the longer part.
  const std::thread::id caller = std::this_thread::get_id();
  std::array<std::atomic_flag, 2> is_taken;
  Failure failure;
  parallel_work(2, [&](WorkQueue&) {
    for (std::size_t part = std::this_thread::get_id() == caller ? 0 : 1; part < 2; ++part) {
      try {
        if (!is_taken[part].test_and_set()) part == 0 ? longer() : shorter();
      } catch (...) {
        failure.record(part);
        is_taken[1].test_and_set();
      }
    }
  });
  failure.rethrow();
}

void parallel_for_ranges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& body) {
  if (count != 0 && count <= grain) return body(0, count);
  parallel_for((count + grain - 1) / grain,
               [&](std::size_t i) { body(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace sectorkit
