#include "engine/assets/native/asset_mirror.hpp"

#include <gesso/sim/core/warning.hpp>

#include <utility>

#include "canvas/image/codecs.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"

namespace gesso {
namespace {

Result<void> copyAsset(const std::string& from, const std::string& to) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(from, codec::maxFileBytes);
  if (!bytes) return bytes.error();
  if (Result<void> made = os::createFolders(os::folderOf(to)); !made) return made;
  return os::writeFile(to, *bytes);
}

}  // namespace

std::string AssetMirror::originalOf(const std::string& copy) const {
  const std::string plain = os::toUtf8(os::toPath(copy).lexically_normal());
  const std::size_t folderEnd = plain.find('/', programFolder_.size() + 1);
  if (!plain.starts_with(programFolder_ + '/') || folderEnd == std::string::npos) return {};
  const std::string folder = plain.substr(0, folderEnd);
  const Result<std::vector<std::uint8_t>> origin = os::readFile(folder + ".origin", 4096);
  if (!origin || os::realPath(os::asText(*origin)) == os::realPath(folder)) return {};
  return std::string(os::asText(*origin)) + plain.substr(folderEnd);
}

void AssetMirror::refresh(const std::string& copy) {
  const auto [entry, isNew] = originals_.try_emplace(copy);
  os::FileStamp& known = entry->second;
  if (isNew) known.path = originalOf(copy);
  if (known.path.empty()) return;
  const os::FileStamp before = std::exchange(known, os::FileStamp::of(known.path));
  if (known == before || !os::isFile(known.path) || (isNew && os::isFile(copy))) return;
  if (const Result<void> copied = copyAsset(known.path, copy); !copied) warnOnce("Assets: " + copied.error().message);
}

}  // namespace gesso
