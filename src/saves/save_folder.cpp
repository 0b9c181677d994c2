#include "saves/save_folder.hpp"

#include "os/file.hpp"
#include "os/folder.hpp"
#include "os/user_files.hpp"

#include <gesso/base/warning.hpp>
#include <gesso/state/state.hpp>

#include <charconv>

namespace gesso {
namespace {

std::optional<std::string> slotOfFile(std::string_view file) {
  std::string slot;
  for (std::string_view rest = file.substr(0, file.rfind('.')); !rest.empty(); rest.remove_prefix(1)) {
    auto byte = static_cast<unsigned char>(rest.front());
    if (byte == '%' && rest.size() >= 3) {
      std::from_chars(&rest[1], &rest[2] + 1, byte, 16);
      rest.remove_prefix(2);
    }
    slot += static_cast<char>(byte);
  }
  if (slot.empty() || saveFileName(slot) != file) return std::nullopt;
  return slot;
}

bool isWhole(const std::string& path) {
  struct Nothing {};
  const auto bytes = os::readFile(path, maxSaveBytes);
  return bytes && deserializeState<Nothing>(os::asText(*bytes), path);
}

}  // namespace

std::string escapeFileName(std::string_view name) {
  constexpr std::string_view special = "%/\\:*?\"<>|";
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string escaped;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7f || special.find(c) != std::string_view::npos || (c == '.' && escaped.empty())) {
      escaped += {'%', hex[byte / 16], hex[byte % 16]};
    } else {
      escaped += c;
    }
  }
  return escaped;
}

SaveFolder SaveFolder::ofPlayer(std::string_view title) {
  const std::string game = escapeFileName(title.empty() ? "gesso" : title);
  return SaveFolder(os::joinPath(os::userDataFolder(), "gesso/" + game));
}

Saves SaveFolder::readAll() const {
  Saves saves;
  std::size_t room = maxSaveBytes;
  for (const std::string& file : os::listFolder(path_)) {
    const std::optional<std::string> slot = slotOfFile(file);
    if (!slot) continue;
    if (saves.size() == maxSaveSlots) {
      warnOnce(path_ + ": holds more than 1,000 saves; the rest are not read");
      break;
    }
    const auto bytes = os::readFile(os::joinPath(path_, file), room);
    if (!bytes) warnOnce(bytes.error().message);
    room -= (saves[*slot] = std::make_shared<const std::string>(bytes ? os::asText(*bytes) : ""))->size();
  }
  return saves;
}

Result<void> SaveFolder::write(std::string_view slot, const std::string* text) const {
  const std::string path = os::joinPath(path_, saveFileName(slot));
  if (!text) return os::removeFile(path);
  if (Result<void> created = os::createFolders(path_); !created) return created;
  if (os::realPath(path) && !isWhole(path)) {
    if (Result<void> kept = os::renameFile(path, path + ".unreadable"); !kept) return kept;
  }
  return os::writeFile(path, os::asBytes(*text));
}

}  // namespace gesso
