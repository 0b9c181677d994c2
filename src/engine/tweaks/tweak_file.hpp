#pragma once

// The text of a tweak file: a line of NAME = VALUE for each. docs/dev.md describes it.

#include "engine/tweaks/tweak_values.hpp"

#include <gesso/sim/core/result.hpp>

namespace gesso {

inline constexpr std::size_t maxTweakFileBytes = std::size_t{2} << 20;

bool isTweakName(std::string_view name);

/// An error names the file and the line.
Result<TweakValues> parseTweaks(std::string_view text, std::string_view fileName);

/// `text`, which must parse, with `changes` made. Its order, comments and line ends stay.
std::string editTweaks(std::string_view text, TweakValues changes);

}  // namespace gesso
