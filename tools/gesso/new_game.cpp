#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/sim/core/version.hpp>

#include <algorithm>
#include <cstdio>
#include <map>

#include "commands.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

namespace gesso::tool {
namespace {

using Texts = std::map<std::string, std::string, std::less<>>;

/// The files of template/, by name.
Texts templateFiles() {
  return {
#include "template_files.inc"
  };
}

/// A name that CMake, a shell and a file system all take as it is.
std::string targetName(std::string_view title) {
  std::string name;
  for (const char c : title) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (plain || (!name.empty() && name.back() != '_')) name += plain ? c : '_';
  }
  if (name.ends_with('_')) name.pop_back();
  constexpr std::string_view taken[] = {"all",     "assets", "clean",      "depend",     "help",         "install",
                                        "package", "test",   "preinstall", "edit_cache", "rebuild_cache"};
  const bool reserved = std::ranges::count(taken, name) > 0 || name.starts_with("gesso") || os::isReservedName(name);
  return name.empty() ? "game" : reserved ? "my_" + name : name;
}

/// For use between double quotes. Each of `special` gets a backslash, and control characters become spaces.
std::string escapeQuoted(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return escaped;
}

/// Replaces each @KEY@, in one pass, so that a value is never read as a key.
std::string fillIn(std::string_view text, const Texts& values) {
  std::string filled;
  for (std::size_t start = 0; (start = text.find('@')) != std::string_view::npos;) {
    const std::size_t end = text.find('@', start + 1);
    filled.append(text.substr(0, start)).append(values.at(std::string(text.substr(start + 1, end - start - 1))));
    text.remove_prefix(end + 1);
  }
  return filled.append(text);
}

/// Where this gesso has its source: in its installation, or else in the checkout that it was built from.
std::string sourceFolder() {
  const std::string prefix = os::folderOf(os::programFolder());
  std::string folder = os::joinPath(prefix, "share/gesso");
  for (std::string above = prefix; !os::isFile(os::joinPath(folder, "cmake/windows/mingw.cmake"));
       above = os::folderOf(above)) {
    if (above == folder) return "GESSO_SOURCE";
    folder = above;
  }
  return folder;
}

std::vector<std::uint8_t> starPicture() {
  Canvas canvas(80, 80);
  for (int corner = 0; corner < 10; ++corner) {
    const Vec2 at = Vec2{40, 43} + fromPolar(tau * corner / 10 - pi / 2, corner % 2 == 0 ? 35 : 17);
    canvas.lineTo(at.x, at.y);
  }
  canvas.closePath();
  canvas.setFillStyle("#facc15");
  canvas.fill();
  canvas.setStrokeStyle("#fef08a");
  canvas.setLineWidth(5);
  canvas.setLineJoin(LineJoin::Round);
  canvas.stroke();
  return encodePng(canvas.toImage().toImageData());
}

}  // namespace

Result<void> newGame(const std::string& folder) {
  if (os::isReservedName(folder.substr(folder.find_last_of("/\\") + 1)) && !folder.ends_with('.')) {
    return Error{folder + ": is a name that Windows keeps for itself; name another folder"};
  }
  Texts files = templateFiles();
  const std::string starFile = "assets/star.png";
  files[starFile] = os::asText(starPicture());
  for (const auto& [name, contents] : files) {
    const std::string path = os::joinPath(folder, name);
    if (os::exists(path)) return Error{path + ": exists already, so nothing was written; name another folder"};
  }
  if (Result<void> created = os::createFolders(os::joinPath(folder, "assets")); !created) return created;

  const std::string whole = os::realPath(folder).value_or(folder);
  const std::string title = whole.substr(whole.rfind('/') + 1);
  const Texts values{{"NAME", targetName(title)},
                     {"TITLE", escapeQuoted(title, "\\\"?")},
                     {"VERSION", version()},
                     {"SOURCE", escapeQuoted(sourceFolder(), "\\\"$`")},
                     {"PREFIX", escapeQuoted(os::folderOf(os::programFolder()), "\\\"$;")}};
  for (const auto& [name, contents] : files) {
    const std::string text = name == starFile ? contents : fillIn(contents, values);
    if (Result<void> written = os::writeNewFile(os::joinPath(folder, name), text); !written) return written;
  }
  std::puts("Started a game. In its folder, run this, and edit game.hpp while you play:\n  gesso dev");
  return {};
}

}  // namespace gesso::tool
