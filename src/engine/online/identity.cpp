#include "engine/online/identity.hpp"

#include "engine/game/game_build.hpp"
#include "sim/state/encoder.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"

#include <gesso/sim/core/version.hpp>

#include <algorithm>

namespace gesso::online {
namespace {

constexpr std::size_t maxAssetBytes = std::size_t{1} << 30;

std::uint64_t hashOfText(std::string_view text, std::uint64_t seed) {
  return detail::hashBytes(text.data(), text.size(), seed);
}

bool isWithinParts(const std::string& name, std::string_view parts) {
  if (parts.empty()) return true;
  for (std::size_t end = parts.find('\n'); end != std::string_view::npos; end = parts.find('\n')) {
    if ((name + '/').starts_with(std::string(parts.substr(0, end)) + '/')) return true;
    parts.remove_prefix(end + 1);
  }
  return false;
}

/// A page leaves out hidden files, and file managers add their own.
bool isClutter(const std::string& name) {
  const std::string path = '/' + name;
  return path.find("/.") != std::string::npos || path.ends_with("/Thumbs.db") || path.ends_with("/desktop.ini");
}

}  // namespace

std::uint64_t hashAssets(const std::string& folder, std::string_view parts) {
  std::uint64_t hash = 0;
  if (folder.empty()) return hash;
  const std::string root = os::joinPath(os::programFolder(), folder);
  std::vector<std::string> names = os::listFilesBelow(root);
  std::ranges::sort(names);
  for (const std::string& name : names) {
    if (isClutter(name) || !isWithinParts(name, parts)) continue;
    hash = hashOfText(name, hash);
    Result<Bytes> contents = os::readFile(os::joinPath(root, name), maxAssetBytes);
    if (!contents) continue;
    std::erase(*contents, '\r');  // A checkout on Windows adds them to text.
    hash = hashOfText(os::asText(*contents), hash);
  }
  return hash;
}

rollback::GameIdentity identityOf(const RunSetup& setup, const Simulation& game) {
  const detail::GameBuild& build = detail::gameBuild;
  const std::uint64_t shape = game.drawingIsState() ? 0 : detail::shapeOf(*game.game().members().type);
  std::uint64_t files = hashAssets(build.assets, build.parts);
  for (const auto& [name, text] : setup.tweaks) files = hashOfText(text, hashOfText(name, files));
  return {setup.id, version(), hashOfText(build.sources, shape), files};
}

}  // namespace gesso::online
