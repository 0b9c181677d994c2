#pragma once

#include <gesso/sim/core/result.hpp>

#include "system/native/primitives.hpp"

namespace gesso::os {

/// `code` is an `errno`.
Error fileError(std::string_view path, const char* action, int code);

/// Creates a file with an unused name in the folder of `neighbour`, and sets `path` to it. Null if it cannot.
std::FILE* createBeside(std::string_view neighbour, OpenMode mode, std::string& path);

}  // namespace gesso::os
