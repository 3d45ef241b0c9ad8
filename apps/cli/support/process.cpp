#include "cli/support/process.hpp"

#include <system_error>

#include "cli/support/held_interrupts.hpp"

#ifdef _WIN32
#include <windows.h>

#include <memory>
#include <mutex>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS declares none.
#endif

namespace sectorkit::cli {

std::string windows_command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    // Backslashes are doubled only where a quote follows them.
    std::size_t backslashes = 0;
    line += '"';
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\');
    line += '"';
  }
  return line;
}

#ifdef _WIN32

namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

Handle open_for_child(const std::filesystem::path& path, DWORD access, DWORD disposition) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                            disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  check(file != INVALID_HANDLE_VALUE);
  return {file, CloseHandle};
}

Handle start(std::string command_line, const std::filesystem::path& log) {
  // A child that another thread started now would inherit this log, and keep it from removal.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  const Handle input = open_for_child("NUL", GENERIC_READ, OPEN_EXISTING);
  const Handle output = open_for_child(log, GENERIC_WRITE, CREATE_ALWAYS);
  STARTUPINFOA startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input.get(),
                       .hStdOutput = output.get(),
                       .hStdError = output.get()};
  PROCESS_INFORMATION child{};
  check(CreateProcessA(nullptr, command_line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                       &startup, &child) != 0);
  CloseHandle(child.hThread);
  return {child.hProcess, CloseHandle};
}

}  // namespace

int run_process(std::vector<std::string> words, const std::filesystem::path& log) {
  const Handle child = start(windows_command_line(words), log);
  while (WaitForSingleObject(child.get(), 20) == WAIT_TIMEOUT) {
    if (HeldInterrupts::is_one_waiting()) TerminateProcess(child.get(), 1);
  }
  DWORD status = 0;
  check(GetExitCodeProcess(child.get(), &status) != 0);
  return static_cast<int>(status);
}

#else

int run_process(std::vector<std::string> words, const std::filesystem::path& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::system_error(failure, std::generic_category());

  int status = 0;
  // A signal may go to another thread, and would not wake this one.
  for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
    if (ended < 0) throw std::system_error(errno, std::generic_category());
    if (HeldInterrupts::is_one_waiting()) kill(child, SIGKILL);
    usleep(500);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

#endif

}  // namespace sectorkit::cli
