#include "system/process.hpp"

#include "sim/core/report.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/windows/wide.hpp"

#include <io.h>
#include <shellapi.h>

#include <atomic>
#include <cmath>

namespace gesso::os {
namespace {

std::atomic<bool> interruptSeen = false;

BOOL WINAPI noteInterrupt(DWORD kind) {
  const bool first = !interruptSeen.exchange(true);
  // When its console is closed, the process ends as soon as this returns. Waiting lets `main` finish its files.
  if (kind == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return first;
}

bool leadsSomewhere(DWORD standardStream) { return GetFileType(GetStdHandle(standardStream)) != FILE_TYPE_UNKNOWN; }

void showBox(const char* message) {
  const std::wstring title = toPath(programFile()).stem();
  MessageBoxW(nullptr, widen(message).c_str(), title.c_str(), MB_OK | MB_ICONERROR | MB_TASKMODAL | MB_SETFOREGROUND);
}

/// The console outlives the program, so it gets its own code page back.
struct Utf8Console {
  UINT before = GetConsoleOutputCP();

  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  ~Utf8Console() {
    std::fflush(nullptr);
    SetConsoleOutputCP(before);
  }
};

}  // namespace

void catchInterrupts() { SetConsoleCtrlHandler(noteInterrupt, TRUE); }

bool interrupted() { return interruptSeen; }

double processorSeconds() { return monotonicSeconds(); }

void sleepFor(double seconds) {
  if (seconds > 0) Sleep(static_cast<DWORD>(std::ceil(seconds * 1000)));
}

bool standardErrorIsTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void prepareConsole() {
  const bool hasOutput = leadsSomewhere(STD_OUTPUT_HANDLE);
  const bool hasErrors = leadsSomewhere(STD_ERROR_HANDLE);
  if (!(hasOutput && hasErrors) && AttachConsole(ATTACH_PARENT_PROCESS)) {
    if (!hasOutput) (void)std::freopen("CONOUT$", "w", stdout);
    if (!hasErrors) (void)std::freopen("CONOUT$", "w", stderr);
  }
  static const Utf8Console console;
  showFatalErrorsInBox(!leadsSomewhere(STD_ERROR_HANDLE));
}

void showFatalErrorsInBox(bool shown) { detail::showFatalError = shown && isPacked() ? showBox : nullptr; }

std::string environmentVariable(const char* name) {
  const std::wstring wide = widen(name);
  return narrow(
      textFrom([&](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(wide.c_str(), buffer, size); }));
}

std::string programFile() {
  static const std::string& path = *new std::string(realPath(narrow(textFrom([](wchar_t* buffer, DWORD size) {
                                                      return GetModuleFileNameW(nullptr, buffer, size);
                                                    }))).value_or(""));
  return path;
}

std::vector<std::string> commandLine() {
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  arguments.reserve(count);
  for (int i = 0; i < count; ++i) arguments.push_back(narrow(wide[i]));
  LocalFree(static_cast<void*>(wide));
  return arguments;
}

}  // namespace gesso::os
