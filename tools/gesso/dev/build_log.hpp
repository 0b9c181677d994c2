#pragma once

#include <string>
#include <vector>

namespace gesso::tool {

/// Those that are not empty, without their ends.
std::vector<std::string_view> linesOf(std::string_view text);

/// The line of a build's output that says what first went wrong, with paths as seen from `project`. It knows GCC,
/// Clang, MSVC, their linkers and CMake.
std::string firstError(std::string_view log, const std::string& project);

}  // namespace gesso::tool
