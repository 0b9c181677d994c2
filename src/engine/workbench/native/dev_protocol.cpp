#include "engine/workbench/native/dev_protocol.hpp"

#include "system/file.hpp"
#include "system/user_files.hpp"

namespace gesso::dev {

Result<void> post(const std::string& path, std::string_view text) {
  const std::string draft = path + ".new";
  (void)os::removeFile(draft);
  const Result<void> written = os::writeNewFile(draft, text);
  return written ? os::renameFile(draft, path) : written;
}

std::string collect(const std::string& path) {
  constexpr std::size_t maxBytes = std::size_t{256} << 20;
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxBytes);
  return std::string(bytes ? os::asText(*bytes) : "");
}

}  // namespace gesso::dev
