#pragma once

// Runs real programs, and the X server that they open their windows on.

#include "support/temp_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <vector>

namespace gesso::test {

using Arguments = std::vector<std::string>;

/// False if `condition` has not come true within a minute.
template <typename Condition>
[[nodiscard]] bool eventually(Condition condition) {
  for (int tries = 0; tries < 6000; ++tries, usleep(10'000)) {
    if (condition()) return true;
  }
  return false;
}

/// A running program, killed if it is dropped before `wait`. Leading NAME=VALUE arguments set its environment.
/// It has no display, no sound device and a home folder of its own unless they say otherwise.
class Program {
 public:
  explicit Program(const Arguments& arguments, const std::string& folder = ".") {
    Arguments all{"env",
                  "--default-signal",
                  "-uDISPLAY",
                  "-uWAYLAND_DISPLAY",
                  "-uXDG_RUNTIME_DIR",
                  "-uSDL_VIDEODRIVER",
                  "SDL_AUDIODRIVER=dummy",
                  "XDG_DATA_HOME=" + streams_.path()};
    all.insert(all.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(all.size() + 1);
    for (std::size_t i = 0; i < all.size(); ++i) pointers[i] = all[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, streams_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 2, streams_.write("err", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    if (posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ) != 0) std::abort();
    posix_spawn_file_actions_destroy(&actions);
  }
  ~Program() { stop(SIGKILL); }

  pid_t id() const { return id_; }
  std::string output() const { return streams_.read("out"); }
  std::string errors() const { return streams_.read("err"); }
  [[nodiscard]] bool prints(const std::string& text) const {
    return eventually([&] { return output().find(text) != std::string::npos; });
  }

  /// The exit status, or -1 after a signal.
  int wait() {
    if (id_ != 0) waitpid(id_, &status_, 0);
    id_ = 0;
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
  }
  int stop(int signal) {
    if (id_ != 0) kill(id_, signal);
    return wait();
  }

 private:
  TempFolder streams_;
  pid_t id_ = 0;
  int status_ = 0;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

inline Outcome runToEnd(const Arguments& arguments, const std::string& folder = ".") {
  Program program(arguments, folder);
  const int status = program.wait();
  return {status, program.output(), program.errors()};
}

inline Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// An X server of the test's own, with no window manager.
class VirtualDisplay {
 public:
  VirtualDisplay() {
    if (!server_.prints("\n")) std::abort();
  }
  ~VirtualDisplay() { server_.stop(SIGTERM); }

  std::string name() const { return ":" + std::to_string(std::stoi(server_.output())); }
  /// What to put before a program's arguments. Without GL, no graphics driver is loaded for a sanitizer to object to.
  Arguments environment() const {
    return {"DISPLAY=" + name(),
            "SDL_VIDEODRIVER=x11",
            "SDL_RENDER_DRIVER=software",
            "SDL_FRAMEBUFFER_ACCELERATION=0",
            "DBUS_SESSION_BUS_ADDRESS=disabled:",
            "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0"};
  }
  Outcome xdotool(const Arguments& arguments) const {
    return runToEnd(environment() + Arguments{"xdotool"} + arguments);
  }
  /// Waits for the one window to appear, and gives it the focus.
  std::string focusWindow() const {
    std::string id = xdotool({"search", "--sync", "--onlyvisible", "--name", "."}).output;
    id.resize(id.find('\n'));
    xdotool({"windowfocus", "--sync", id});
    return id;
  }

 private:
  Program server_{{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24"}};
};

}  // namespace gesso::test
