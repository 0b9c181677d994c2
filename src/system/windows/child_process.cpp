#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/process.hpp"
#include "system/windows/wide.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace gesso::os {
namespace {

/// Beside this program, or on the PATH. Never in the working folder, and never a script, which would need a shell.
std::wstring findProgram(const std::string& name) {
  const std::wstring folders = widen(programFolder() + ';' + environmentVariable("PATH"));
  const std::wstring wide = widen(name);
  return textFrom([&](wchar_t* buffer, DWORD size) {
    return SearchPathW(folders.c_str(), wide.c_str(), L".exe", size, buffer, nullptr);
  });
}

/// Each variable ends in a NUL, and so does the whole. Of two with one name, the first counts.
std::wstring environmentWith(const std::string& variable) {
  std::wstring block = variable.empty() ? L"" : widen(variable) + L'\0';
  wchar_t* const own = GetEnvironmentStringsW();
  for (std::wstring_view each = own; !each.empty(); each = &each.back() + 2) block.append(each) += L'\0';
  FreeEnvironmentStringsW(own);
  return block + L'\0';
}

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& arguments,
                                                          std::string variable) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->name_ = arguments.front();
  const auto failure = [&](DWORD code) {
    return Error{"cannot run " + child->name_ + ": " + std::system_category().message(static_cast<int>(code))};
  };
  const std::wstring program = findProgram(child->name_);
  if (program.empty()) return failure(ERROR_FILE_NOT_FOUND);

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
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = readEnd;
  startup.hStdOutput = startup.hStdError = output;
  PROCESS_INFORMATION started{};
  std::wstring line = quoteArguments(arguments);
  std::wstring environment = environmentWith(variable);
  const DWORD flags = CREATE_UNICODE_ENVIRONMENT | DETACHED_PROCESS;
  const bool running = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                                      nullptr, &startup, &started) != 0;
  const DWORD cause = GetLastError();
  CloseHandle(readEnd);
  if (!running) return failure(cause);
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
