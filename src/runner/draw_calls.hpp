#pragma once

#include <gesso/runner/game.hpp>

namespace gesso {

/// Shows `visitor` the Canvas calls of one `draw`, as values such as "draw[3].arc[0]". Nothing is rasterized, and
/// text measures the same on every machine.
void walkDrawCalls(const detail::AnyGame& game, Vec2 size, const Frame& frame, detail::StateVisitor& visitor);

}  // namespace gesso
