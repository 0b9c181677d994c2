#pragma once

// Chooses faces among the fonts that the program loaded and those installed. Safe on any thread.

#include "canvas/text/native/face.hpp"

namespace gesso::text {

using FaceList = std::vector<const Face*>;

/// A face for each of the style's families that exists, in order, or else the standard face. Empty only on a machine
/// with no fonts, which is reported once.
std::shared_ptr<const FaceList> facesFor(const Style& style);

/// Any face that has all of `characters`, or null.
const Face* fallbackFace(std::u32string_view characters, const FaceTraits& traits, std::string_view language);

/// The system's face for colour emoji, or null.
const Face* emojiFace(const FaceTraits& traits);

/// Makes `data` a member of `family`. It wins over members added earlier with the same traits.
void addFont(std::string_view family, FontDataPointer data, const FaceTraits& traits);

/// Changes whenever a font is added, and so belongs in the key of any cache of what the functions above gave.
std::uint32_t libraryVersion();

}  // namespace gesso::text
