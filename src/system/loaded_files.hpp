#pragma once

// The files that resources came from, as saves name them: relative to the program if they are beside it.

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace gesso::os {

/// `path` itself, unless it is relative and only the program's folder has it. Players start a game from anywhere.
std::string findGameFile(std::string_view path);
/// Warns if one of a game's own files is found only because the disk ignores case.
void warnOfWrongCase(const std::string& path);

/// The name by which a save knows the file.
std::string savedNameOf(std::string_view path);
/// The last part of such a name, which is the same on every machine.
inline std::string labelOf(const std::string& savedName) { return savedName.substr(savedName.rfind('/') + 1); }

/// Notes that this run has loaded a file, and what it made of it in the way that `how` names. Safe on any thread.
void noteLoaded(const std::string& savedName, std::string_view how, const std::shared_ptr<const void>& made);

/// While it lives, this thread's `findSavedFile` finds only what is in one folder beside the program; with no name,
/// nothing.
class OnlyFilesIn {
 public:
  explicit OnlyFilesIn(const char* folder);
  OnlyFilesIn(const OnlyFilesIn&) = delete;
  OnlyFilesIn& operator=(const OnlyFilesIn&) = delete;
  ~OnlyFilesIn();

  static bool active();
};

/// While it lives, this thread's `findSavedFile` finds any file: for state that this user's own run wrote just now.
class AnyFiles {
 public:
  AnyFiles();
  AnyFiles(const AnyFiles&) = delete;
  AnyFiles& operator=(const AnyFiles&) = delete;
  ~AnyFiles();
};

/// Where to read a file that a save names. A save may come from a stranger, so that must be beside the program, or be
/// one that this run has loaded.
Result<std::string> findSavedFile(const std::string& savedName);

/// What was made of the file in that way, if it is still in use and the file is unchanged.
std::shared_ptr<const void> findLoaded(std::string_view path, std::string_view how);

/// What is in use of a file that a save names, given to `wrap`; or else what `load` makes of its path.
template <typename Data, typename Wrap, typename Load>
auto loadAgain(const std::string& savedName, std::string_view how, Wrap wrap, Load load) -> decltype(load(savedName)) {
  const Result<std::string> path = findSavedFile(savedName);
  if (!path) return path.error();
  if (const auto made = std::static_pointer_cast<const Data>(findLoaded(*path, how))) return wrap(made);
  return load(*path);
}

}  // namespace gesso::os
