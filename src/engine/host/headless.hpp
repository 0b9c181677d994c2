#pragma once

#include "engine/runner/game_run.hpp"

#include <functional>

namespace gesso {

/// Seconds within which a frame and a step count as the same moment.
inline constexpr double sameMoment = 1e-6;

/// Plays `run` to its end as fast as it goes, drawing or exporting at the rate of `--fps`.
Result<void> playHeadless(GameRun& run);

/// The same with no film. It draws at the end of each frame's time, so the last picture is that of the last step.
Result<void> playUnfilmed(GameRun& run, const std::function<void()>& afterStep = {});

/// Runs the next step. An interrupt is an error.
Result<void> stepHeadless(GameRun& run);
/// Whether the present step comes after `--from`, or so shortly before it that a persistent canvas would show it.
bool needsDrawing(const GameRun& run);
Error endedBeforeFrom(const GameRun& run);

}  // namespace gesso
