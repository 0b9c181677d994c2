#pragma once

#include "show.hpp"

#include <gesso/canvas/canvas.hpp>
#include <gesso/runner/options.hpp>
#include <gesso/runner/step.hpp>

namespace pinball {

struct Records {
  std::int64_t best = 0;
  bool music = true;
  GESSO_FIELDS(best, music)
};

/// The whole machine. Between games it plays by itself, in silence.
struct Game {
  Match match;
  Show show;
  Records records;
  std::int64_t lastScore = 0;
  bool playing = false;
  bool startKeyHeld = false;  ///< The press that starts a game must not also pull the plunger.
  bool newRecord = false;
  GESSO_FIELDS(match, show, records, lastScore, playing, startKeyHeld, newRecord)

  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;
  void drawDebug(Canvas& canvas, const Frame& frame) const;

 private:
  void play(Step& step);
  void drawDisplay(Canvas& canvas, double time) const;
};

RunOptions runOptions();

}  // namespace pinball
