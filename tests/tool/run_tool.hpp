#pragma once

#include "support/temp_folder.hpp"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.
#endif

#include <vector>

namespace gesso::test {

/// The exit status, or -1 after a signal.
inline int spawnAndWait(std::vector<std::string> arguments) {
#ifdef _WIN32
  std::vector<std::wstring> quoted;
  std::vector<const wchar_t*> argv;
  for (const std::string& each : arguments) quoted.push_back(L'"' + pathOf(each).wstring() + L'"');
  for (const std::wstring& each : quoted) argv.push_back(each.c_str());
  argv.push_back(nullptr);
  return static_cast<int>(_wspawnv(_P_WAIT, pathOf(arguments[0]).c_str(), argv.data()));
#else
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, argv[0], nullptr, nullptr, argv.data(), environ) == 0) waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#endif
}

/// Runs the `gesso` program in `folder`, and keeps what it prints, with plain line ends.
inline int runTool(std::vector<std::string> arguments, const std::string& folder, std::string& output,
                   std::string& errors) {
  const TempFolder streams;
  std::fflush(nullptr);
  const int own[] = {dup(1), dup(2)};
  for (const int stream : {1, 2}) {
    const int file = open(streams.write(std::to_string(stream), "").c_str(), O_WRONLY);
    dup2(file, stream);
    close(file);
  }
  // Windows cannot make a path of the program's from the root of a drive alone, once the drive has changed.
  arguments.insert(arguments.begin(), std::filesystem::absolute(GESSO_TOOL).string());
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder);
  const int status = spawnAndWait(std::move(arguments));
  std::filesystem::current_path(before);
  for (const int stream : {1, 2}) {
    dup2(own[stream - 1], stream);
    close(own[stream - 1]);
    std::erase((stream == 1 ? output : errors) = streams.read(std::to_string(stream)), '\r');
  }
  return status;
}

}  // namespace gesso::test
