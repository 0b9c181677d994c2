// Where Linux keeps things.

#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/posix/home.hpp"
#include "system/user_files.hpp"

#include <algorithm>

namespace gesso::os {

std::string programFile() {
  static const std::string& path = *new std::string(realPath("/proc/self/exe").value_or(""));
  return path;
}

std::vector<std::string> commandLine() {
  const auto bytes = readFile("/proc/self/cmdline", std::size_t{1} << 30);
  std::vector<std::string> arguments;
  for (std::string_view rest = bytes ? asText(*bytes) : ""; !rest.empty();) {
    arguments.emplace_back(rest.substr(0, rest.find('\0')));
    rest.remove_prefix(std::min(rest.size(), arguments.back().size() + 1));
  }
  return arguments;
}

std::string userDataFolder() {
  // The XDG Base Directory Specification has a relative path ignored.
  const std::string data = environmentVariable("XDG_DATA_HOME");
  return data.starts_with('/') ? data : joinPath(homeFolder(), ".local/share");
}

}  // namespace gesso::os
