#pragma once

// Copies of a file that is about to be replaced: STEM, then STEM-2, STEM-3 and so on. None ever replaces another.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace gesso::os {

/// Returns the path of the backup. If the latest one already holds these bytes, no other is made.
Result<std::string> writeBackup(const std::string& stem, std::span<const std::uint8_t> bytes);
/// For a file that cannot be read.
Result<std::string> moveToBackup(const std::string& path, const std::string& stem);

}  // namespace gesso::os
