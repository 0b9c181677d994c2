#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/assets/assets.hpp>

#include <optional>

namespace gesso {

/// Draws a named image with its top-left corner at `at`, at its own size unless given another.
/// One that is absent draws nothing and is reported once.
void drawImage(Canvas& canvas, const Assets& assets, std::string_view name, Vec2 at, std::optional<Vec2> size = {});

/// The words and colours of `drawLoadingScreen`.
struct LoadingScreenLook {
  std::string_view title = "Loading";
  Color background{26, 26, 46};
  Color text{236, 240, 241};
  Color bar{77, 124, 255};
};

/// Fills the canvas with a title, a progress bar, and the first few files that failed.
void drawLoadingScreen(Canvas& canvas, const Assets& assets, const LoadingScreenLook& look = {});

}  // namespace gesso
