#pragma once

// What it takes to keep a folder of files for the user.

#include <gesso/base/result.hpp>

#include <string>
#include <vector>

namespace gesso::os {

/// Where programs keep the user's data: $XDG_DATA_HOME, or else ~/.local/share.
std::string userDataFolder();
/// The names of the ordinary files in it, sorted. None if it cannot be read.
std::vector<std::string> listFolder(const std::string& path);
/// Whether anything has that name, even a link that leads nowhere.
bool exists(const std::string& path);
/// Fails if the name is taken.
Result<void> writeNewFile(const std::string& path, std::string_view contents);
/// It is no failure if the file does not exist.
Result<void> removeFile(const std::string& path);
Result<void> renameFile(const std::string& from, const std::string& to);

}  // namespace gesso::os
