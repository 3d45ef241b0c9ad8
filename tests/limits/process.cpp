#include "limits/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

namespace sectorkit::test {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

template <class Resource>
bool cap(Resource resource, rlim_t most) {
  const rlimit limit{most, most};
  return most == RLIM_INFINITY || setrlimit(resource, &limit) == 0;
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Process::Process(const std::string& folder, std::vector<std::string> words, const Caps& caps) {
  words.insert(words.begin(), SECTORKIT_PROGRAM);
  // Each thread takes address space.
  words.insert(words.end(), {"--threads", "2"});
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0);
  id_ = fork();
  check(id_ >= 0);
  if (id_ == 0) {
    std::signal(SIGXFSZ, SIG_IGN);
    if (chdir(folder.c_str()) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0 &&
        dup2(ends[1], STDERR_FILENO) >= 0 && cap(RLIMIT_AS, caps.memory) &&
        cap(RLIMIT_CPU, caps.seconds) && cap(RLIMIT_FSIZE, caps.file_size)) {
      execv(pointers[0], pointers.data());
    }
    _exit(127);
  }
  close(ends[1]);
  output_ = ends[0];
}

void Process::kill() const { ::kill(id_, SIGKILL); }

Ending Process::wait() const {
  Ending ending;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(output_, buffer.data(), buffer.size())) > 0;) {
    ending.output.append(buffer.data(), count);
  }
  close(output_);
  int status = 0;
  rusage usage{};
  check(wait4(id_, &status, 0, &usage) == id_);
  ending.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  ending.seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  ending.megabytes = usage.ru_maxrss / 1024;
  return ending;
}

}  // namespace sectorkit::test
