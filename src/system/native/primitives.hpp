#pragma once

// The calls in which desktop systems differ. posix/ and windows/ each have them, and native/ builds the rest on them.
// Those that fail set `errno`.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::os {

std::filesystem::path toPath(std::string_view utf8);
/// With forward slashes.
std::string toUtf8(const std::filesystem::path& path);

enum class OpenMode {
  Read,
  Write,  ///< Empties the file first.
  Append,
  Create,         ///< Fails if the name is taken.
  CreatePrivate,  ///< The same, and other users cannot read it.
};
/// In binary. Programs that this one starts do not inherit it, and others may open the file meanwhile.
std::FILE* openStream(std::string_view path, OpenMode mode);
bool seekStream(std::FILE* stream, std::int64_t offset);
/// Returns once the disk has all that was flushed.
bool syncStream(std::FILE* stream);

enum class FileKind { Missing, File, Pipe, Other };
/// Of what a link leads to.
FileKind kindOf(std::string_view path);
bool isWritable(std::string_view path);
void copyPermissions(std::string_view from, std::FILE* to);

/// In one step, so that `to` is never missing or half written.
bool replaceFile(std::string_view from, std::string_view to);
bool deleteFile(std::string_view path);

std::string temporaryFolder();
/// Empty if it is not set.
std::string environmentVariable(const char* name);
/// That of this process, whatever `main` has done with its own.
std::vector<std::string> commandLine();

}  // namespace gesso::os
