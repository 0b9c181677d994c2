#pragma once

#include <gesso/canvas/image/image.hpp>

#include <optional>
#include <string_view>

namespace gesso {

/// An image that a save can name by its file. Pixels of `transparentColor` are cleared; `path` may be empty.
Image imageOfFile(ImageData pixels, std::string_view path, std::optional<Color> transparentColor = {});

}  // namespace gesso
