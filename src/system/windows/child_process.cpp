#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/process.hpp"
#include "system/windows/spawn.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace gesso::os {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& arguments,
                                                          const std::vector<std::string>& variables) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->name_ = arguments.front();
  const auto failure = [&](DWORD code) {
    return Error{"cannot run " + child->name_ + ": " + std::system_category().message(static_cast<int>(code))};
  };

  // Its output goes to a file, which unlike a pipe cannot fill up and block it.
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const std::string log = joinPath(temporaryFolder(), "gesso-" + std::to_string(entropy()) + ".log");
  const HANDLE output = CreateFileW(systemPath(log).c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_NEW,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (output == INVALID_HANDLE_VALUE) return failure(GetLastError());
  child->output_ = _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(output), _O_RDONLY | _O_BINARY), "rb");
  HANDLE readEnd = nullptr;
  HANDLE writeEnd = nullptr;
  if (!CreatePipe(&readEnd, &writeEnd, nullptr, 1 << 20)) return failure(GetLastError());
  SetHandleInformation(readEnd, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  child->input_ = HandleToLong(writeEnd);

  STARTUPINFOW startup{};
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = readEnd;
  startup.hStdOutput = startup.hStdError = output;
  PROCESS_INFORMATION started{};
  const DWORD code = spawn(started, child->name_, arguments, variables, startup, DETACHED_PROCESS);
  CloseHandle(readEnd);
  if (code != 0) return failure(code);
  CloseHandle(started.hThread);
  child->id_ = HandleToLong(started.hProcess);
  return child;
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) {
    TerminateProcess(LongToHandle(id_), 1);
    WaitForSingleObject(LongToHandle(id_), INFINITE);
    CloseHandle(LongToHandle(id_));
  }
  if (input_ != -1) CloseHandle(LongToHandle(input_));
  if (output_) std::fclose(output_);
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty() && !inputRefused_) {
    DWORD written = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
    inputRefused_ = !WriteFile(LongToHandle(input_), bytes.data(), size, &written, nullptr) || interrupted();
    bytes = bytes.subspan(written);
  }
  return !inputRefused_;
}

std::string ChildProcess::waitForEnd() {
  CloseHandle(LongToHandle(std::exchange(input_, -1)));
  while (!interrupted() && WaitForSingleObject(LongToHandle(id_), 50) == WAIT_TIMEOUT) continue;
  DWORD status = 0;
  GetExitCodeProcess(LongToHandle(id_), &status);
  return status == 0 ? "" : "failed with status " + std::to_string(status);
}

}  // namespace gesso::os
