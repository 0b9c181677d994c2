#include "system/process.hpp"

#include "system/native/primitives.hpp"
#include "system/posix/spawn.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

namespace gesso::os {
namespace {

volatile std::sig_atomic_t interruptSeen = 0;

}  // namespace

void catchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interruptSeen = 1; };
  // Without SA_RESTART, so that a blocked write or wait returns.
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // The terminal has been closed, unless that was to be ignored.
  if (struct sigaction before = {}; sigaction(SIGHUP, &action, &before) == 0 && before.sa_handler == SIG_IGN) {
    sigaction(SIGHUP, &before, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return interruptSeen != 0; }

double processorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void sleepFor(double seconds) {
  const auto nanoseconds = static_cast<std::int64_t>(seconds * 1e9);
  timespec left{nanoseconds / 1000000000, nanoseconds % 1000000000};
  while (nanoseconds > 0 && nanosleep(&left, &left) != 0 && !interrupted()) continue;
}

bool standardErrorIsTerminal() { return isatty(STDERR_FILENO) != 0; }

void prepareConsole() {}

void showFatalErrorsInBox(bool /*shown*/) {}

std::string environmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& arguments,
                                                          const std::vector<std::string>& variables) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->name_ = arguments.front();
  const auto failure = [&](int code) { return Error{"cannot run " + child->name_ + ": " + std::strerror(code)}; };
  // Its output goes to a file, which unlike a pipe cannot fill up and block it.
  child->output_ = std::tmpfile();
  int ends[2];
  if (!child->output_ || pipe(ends) != 0) return failure(errno);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  child->input_ = ends[1];
#ifdef F_SETPIPE_SZ
  // With the usual 64 KB, the two processes take turns over a hundred times for each frame of a film.
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
#endif

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child->output_), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child->output_), STDERR_FILENO);
  pid_t id = 0;
  const int code = spawn(id, arguments.front(), arguments, variables, actions);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (code != 0) return failure(code);
  child->id_ = id;
  return child;
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  if (input_ >= 0) close(input_);
  if (output_) std::fclose(output_);
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty() && !inputRefused_) {
    const ssize_t written = ::write(input_, bytes.data(), bytes.size());
    if (written > 0) bytes = bytes.subspan(written);
    inputRefused_ = interrupted() || (written < 0 && errno != EINTR);
  }
  return !inputRefused_;
}

std::string ChildProcess::waitForEnd() {
  close(std::exchange(input_, -1));
  int status = 0;
  while (!interrupted() && id_ != 0) {
    if (waitpid(id_, &status, 0) >= 0 || errno != EINTR) id_ = 0;
  }
  if (WIFSIGNALED(status)) return std::string("was stopped: ") + strsignal(WTERMSIG(status));
  return status == 0 ? "" : "failed with status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace gesso::os
