#pragma once

#include "engine/devtools/native/graphs.hpp"

namespace gesso::overlay {

/// Draws the graph at `index` into `box`. It reads out the step under the pointer, or else `now`.
void drawGraph(Canvas& canvas, const Graphs& graphs, std::size_t index, const Rect& box, std::int64_t now,
               Vec2 pointer);
Rect closeButtonOf(const Rect& graph);

}  // namespace gesso::overlay
