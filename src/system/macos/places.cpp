// Where macOS keeps things.

#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/posix/home.hpp"
#include "system/user_files.hpp"

#include <crt_externs.h>
#include <mach-o/dyld.h>

namespace gesso::os {

std::string programFile() {
  static const std::string& path = *new std::string([] {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::vector<char> given(size + 1);
    return _NSGetExecutablePath(given.data(), &size) == 0 ? realPath(given.data()).value_or("") : "";
  }());
  return path;
}

std::vector<std::string> commandLine() { return {*_NSGetArgv(), *_NSGetArgv() + *_NSGetArgc()}; }

std::string userDataFolder() { return joinPath(homeFolder(), "Library/Application Support"); }

}  // namespace gesso::os
