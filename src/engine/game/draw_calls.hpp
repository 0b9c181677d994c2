#pragma once

#include <gesso/engine/game/game.hpp>

namespace gesso {

/// Gives `visit` the Canvas calls of one `draw`, as values such as "draw[3].arc[0]". Nothing is rasterized, and text
/// measures the same on every machine.
void visitDrawCalls(const detail::AnyGame& game, Vec2 size, const Frame& frame,
                    detail::Callback<std::string_view, detail::StateView> visit);

}  // namespace gesso
