#include "engine/devtools/split_screen.hpp"

namespace gesso::overlay {

std::optional<Rect> viewportOf(detail::StateView /*camera*/) { return std::nullopt; }

void clipToView(Canvas& /*canvas*/, const CameraView& /*view*/, std::span<const CameraView> /*views*/,
                double /*gameScale*/) {}

}  // namespace gesso::overlay
