#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace gesso {

inline constexpr std::size_t maxSaveSlots = 1000;
inline constexpr std::size_t maxSaveBytes = std::size_t{32} << 20;  ///< Of all slots together.
inline constexpr std::size_t maxSlotNameBytes = 64;

/// The text of each of a game's saves, by slot. Snapshots of a run share the texts.
using Saves = std::map<std::string, std::shared_ptr<const std::string>, std::less<>>;

/// A name with all that some file system forbids or treats specially written as %XX.
std::string escapeFileName(std::string_view name);
/// Such as "best.save".
inline std::string saveFileName(std::string_view slot) { return escapeFileName(slot) + ".save"; }

}  // namespace gesso
