#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <gesso/sim/core/assert.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace gesso::bench {

struct Cost {
  int status = 0;  ///< -1 if a signal ended it.
  double cpuSeconds = 0;
  double wallSeconds = 0;
  double megabytes = 0;  ///< At its peak. It is never less than this process's own peak.
};

/// Runs a program to its end, with its standard error going to the file `errors`.
inline Cost runChild(std::vector<std::string> arguments, const std::string& errors = "/dev/null") {
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int failure = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  GESSO_ASSERT(failure == 0, "the program to measure could not be started");
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&actions);

  const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, seconds(usage.ru_utime) + seconds(usage.ru_stime), wall.count(),
          usage.ru_maxrss * 1024.0 / 1e6};
}

}  // namespace gesso::bench
