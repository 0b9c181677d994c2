#pragma once

// This process, and those that it starts.

#include <gesso/base/result.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gesso::os {

/// From now on, the first Ctrl-C or request to terminate only sets `interrupted`; a second ends the process.
/// A closed pipe or a file over the size limit becomes a failed write.
void catchInterrupts();
bool interrupted();

/// Seconds from an arbitrary origin, never falling.
double monotonicSeconds();
void sleepFor(double seconds);
std::uint64_t entropy();
bool standardErrorIsTerminal();
/// The bytes allocated and not yet freed, or 0 if the system does not say.
std::size_t heapBytesInUse();

/// A program that reads what this one writes. It is started without a shell, and killed if dropped before `finish`.
class ChildProcess {
 public:
  /// The first argument is looked for on the PATH.
  static Result<std::unique_ptr<ChildProcess>> start(const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has stopped reading, or on an interrupt. `finish` then tells why.
  bool write(std::span<const std::uint8_t> bytes);
  /// Ends its input and waits. It fails, with the program's first line of output, unless that exits with 0 in silence.
  Result<void> finish();

 private:
  ChildProcess() = default;

  std::string name_;
  int id_ = 0;
  int input_ = -1;
  std::FILE* output_ = nullptr;
  bool inputRefused_ = false;
};

}  // namespace gesso::os
