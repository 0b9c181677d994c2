#include "system/native/job.hpp"

#include "system/posix/spawn.hpp"
#include "system/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

namespace gesso::os {

Result<std::unique_ptr<Job>> Job::start(const JobOptions& options) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // What this process ignores would stay ignored.
  sigset_t ignored;
  sigemptyset(&ignored);
  sigaddset(&ignored, SIGPIPE);
  sigaddset(&ignored, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  const bool apart = !options.log.empty();
  posix_spawnattr_setflags(&attributes,
                           static_cast<short>(POSIX_SPAWN_SETSIGDEF | (apart ? POSIX_SPAWN_SETPGROUP : 0)));
  if (apart) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, options.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  const std::string& program = options.program.empty() ? options.arguments.front() : options.program;
  pid_t id = 0;
  const int code = spawn(id, program, options.arguments, options.variables, actions, &attributes);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) return Error{"cannot run " + options.arguments.front() + ": " + std::strerror(code)};
  std::unique_ptr<Job> job(new Job);
  job->id_ = id;
  job->group_ = apart ? id : 0;
  return job;
}

const std::optional<Job::Ending>& Job::ending() {
  int status = 0;
  if (ending_ || waitpid(id_, &status, WNOHANG) != id_) return ending_;
  ending_ = WIFSIGNALED(status) ? Ending{-1, strsignal(WTERMSIG(status))} : Ending{WEXITSTATUS(status)};
  return ending_;
}

Job::~Job() {
  if (ending()) return;
  // It is asked first, so that it can remove half-written files, and a build tool can stop its own groups.
  constexpr double patience = 1;
  const pid_t all = group_ != 0 ? -group_ : id_;
  kill(all, SIGTERM);
  for (const double began = monotonicSeconds(); monotonicSeconds() - began < patience; sleepFor(0.002)) {
    if (ending() && (group_ == 0 || kill(all, 0) != 0)) return;
  }
  kill(all, SIGKILL);
  while (!ending_ && waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace gesso::os
