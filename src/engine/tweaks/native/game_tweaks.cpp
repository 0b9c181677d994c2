#include "engine/tweaks/game_tweaks.hpp"

#include "engine/tweaks/known_tweaks.hpp"
#include "engine/tweaks/tweak_file.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

#include <gesso/sim/core/warning.hpp>

namespace gesso {
namespace {

std::string besideProgram(std::string_view name) {
  return os::joinPath(os::programFolder(), std::string(name) + ".tweaks");
}

}  // namespace

std::string tweakFileOf(std::string_view name) {
  constexpr std::size_t maxPathBytes = 4096;
  const Result<std::vector<std::uint8_t>> origin = os::readFile(besideProgram(name) + ".origin", maxPathBytes);
  const std::string original(origin ? os::asText(*origin) : "");
  // A build folder may have been taken to another machine.
  return origin && os::exists(os::folderOf(original)) ? original : besideProgram(name);
}

Result<std::string> readTweakFile(const std::string& path) {
  if (!os::exists(path)) return std::string();
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxTweakFileBytes);
  if (!bytes) return bytes.error();
  return std::string(os::asText(*bytes));
}

Result<TweakValues> loadGameTweaks(std::string_view name) {
  const std::string path = tweakFileOf(name);
  if (builtInTweaks && path == besideProgram(name) && !os::exists(path)) return builtInTweaks();
  const Result<std::string> text = readTweakFile(path);
  if (!text) return text.error();
  return parseTweaks(*text, tweakFileName = path);
}

void reportUnusedTweaks(const TweakValues& values) {
  std::string names;
  for (const auto& [name, text] : values) {
    if (!knownTweaks().contains(name)) names += (names.empty() ? "\"" : ", \"") + name + '"';
  }
  if (!names.empty()) warnOnce(tweakFileName + ": this run asked for no tweak spelt " + names);
}

}  // namespace gesso
