#pragma once

// This process, and those that it starts.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gesso::os {

/// From now on, the first Ctrl-C or request to terminate only sets `interrupted`; a second ends the process.
/// A closed pipe or a file over the size limit becomes a failed write.
void catchInterrupts();
bool interrupted();

/// Makes the console show UTF-8, and gives a program that has none the console that it was started from.
void prepareConsole();
/// Whether a packed game, which has no console on Windows, is to show the message that it ends with in a box.
void showFatalErrorsInBox(bool shown);

/// Seconds from an arbitrary origin, never falling.
double monotonicSeconds();
/// Those that all threads of this process have run for. Windows counts them too coarsely, so there it is time passed.
double processorSeconds();
void sleepFor(double seconds);
std::uint64_t entropy();
bool standardErrorIsTerminal();
/// Whether this is a game as players get it: one that `pack_NAME` has gathered, or a page on the open web.
bool isPacked();

/// Starts this program again with the same command line, hands it `question`, and waits for its answer.
/// Nothing where a program cannot start another.
std::optional<Result<std::string>> askSecondProcess(std::string_view question);
/// In that second process, the question.
std::optional<std::string> questionFromFirstProcess();
/// Gives the answer, and ends the process.
[[noreturn]] void answerFirstProcess(std::string_view answer);

/// A program that reads what this one writes. It is started without a shell, and killed if dropped before `finish`.
class ChildProcess {
 public:
  /// The first argument is looked for on the PATH. `variables` are more for its environment, each as NAME=VALUE.
  static Result<std::unique_ptr<ChildProcess>> start(const std::vector<std::string>& arguments,
                                                     const std::vector<std::string>& variables = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has stopped reading, or on an interrupt. `finish` then tells why.
  bool write(std::span<const std::uint8_t> bytes);
  /// Ends its input and waits. It fails, with the program's first line of output, unless that exits with 0 in silence.
  Result<void> finish();

 private:
  ChildProcess() = default;
  /// Closes its input and waits. Says how it ended, unless that was with 0.
  std::string waitForEnd();

  std::string name_;
  int id_ = 0;  // On Windows these two are handles, which it keeps within 32 bits.
  int input_ = -1;
  std::FILE* output_ = nullptr;
  bool inputRefused_ = false;
};

}  // namespace gesso::os
