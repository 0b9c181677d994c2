#pragma once

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gesso::os {

struct JobOptions {
  std::vector<std::string> arguments{};
  std::string program{};                 ///< If it is not the first argument, which is looked for on the PATH.
  std::vector<std::string> variables{};  ///< More for its environment, each as NAME=VALUE.
  /// A file to take all of its output. Without one it shares this program's terminal, and so its Ctrl-C.
  std::string log{};
};

/// A program that runs beside this one. It is started without a shell, and stopped when dropped.
class Job {
 public:
  struct Ending {
    int status = 0;       ///< -1 after a crash.
    std::string crash{};  ///< Such as "Segmentation fault".
  };

  static Result<std::unique_ptr<Job>> start(const JobOptions& options);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  /// Where the system can ask it to end, it has a second to tidy up. One that has a log takes with it all that it has
  /// started.
  ~Job();

  /// Nothing while it runs.
  const std::optional<Ending>& ending();

 private:
  Job() = default;

  int id_ = 0;  // On Windows these two are handles, which it keeps within 32 bits.
  int group_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace gesso::os
