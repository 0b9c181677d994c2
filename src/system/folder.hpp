#pragma once

// Folders, and the UTF-8 paths that name things in them.

#include <gesso/sim/core/result.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::os {

/// The folder that holds `path`: "." for a bare name.
std::string folderOf(std::string_view path);

/// `path` as seen from `folder`. An absolute `path` is given back as it is.
std::string joinPath(std::string_view folder, std::string_view path);

/// The absolute path with every link followed. Nothing if it does not exist.
std::optional<std::string> realPath(std::string_view path);

/// One spelling for all paths to a name in a folder: absolute, with the links to that folder followed.
std::string fullPath(std::string_view path);

/// Whether `path` leads to an ordinary file.
bool isFile(std::string_view path);

/// Finds an ordinary file that another file names. Anything that leads out of `folder` is refused, links included.
Result<std::string> findInside(std::string_view folder, std::string_view relativePath);

/// The files at or below a folder, through links, as seen from it and with forward slashes. In a page, those that it
/// came with.
std::vector<std::string> listFilesBelow(const std::string& folder);

/// Creates a folder and its parents, unless they exist.
Result<void> createFolders(std::string_view path);

/// The running program; empty if the system does not say.
std::string programFile();
/// The folder that holds the running program, or "." if the system does not say.
std::string programFolder();

}  // namespace gesso::os
