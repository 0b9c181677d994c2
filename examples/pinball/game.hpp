#pragma once

#include "show.hpp"

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/game/options.hpp>
#include <gesso/engine/game/step.hpp>

namespace pinball {

struct Records {
  std::int64_t best = 0;
  bool music = true;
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

  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;
  void drawDebug(Canvas& canvas, const Frame& frame) const;

 private:
  void loadRecords(Step& step);
  void play(Step& step);
  void drawDisplay(Canvas& canvas, double time) const;
};

RunOptions runOptions();

}  // namespace pinball
