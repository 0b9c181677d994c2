#include "system/native/streams.hpp"

#include "system/folder.hpp"
#include "system/process.hpp"

#include <cerrno>

namespace gesso::os {

Error fileError(std::string_view path, const char* action, int code) {
  return {std::string(path) + ": cannot " + action + ": " + std::generic_category().message(code)};
}

std::FILE* createBeside(std::string_view neighbour, OpenMode mode, std::string& path) {
  for (;;) {
    const std::string name = joinPath(folderOf(neighbour), ".gesso-" + std::to_string(entropy()) + ".tmp");
    std::FILE* const stream = openStream(name, mode);
    if (stream) path = name;
    if (stream || errno != EEXIST) return stream;
  }
}

}  // namespace gesso::os
