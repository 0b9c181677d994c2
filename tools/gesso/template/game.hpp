#pragma once

// The game. It is in a header so that main.cpp and the test can share it.

#include <gesso/engine.hpp>

struct Game {
  static gesso::RunOptions options() { return {.title = "@TITLE@", .size = {640, 360}, .background = {26, 26, 46}}; }

  gesso::Assets assets{};
  gesso::Sound chime = gesso::synthesize({{.frequency = 988, .duration = 0.06}, {.frequency = 1319}});
  gesso::Body player{{.position = {120, 180}, .radius = 16, .edges = gesso::EdgePolicy::Clamp}};
  gesso::Body star{{.position = {420, 180}, .radius = 16}};
  int score = 0;

  void start(gesso::Step& /*step*/) { assets.load("star", "assets/star.png"); }

  // 60 times a game second. All that changes, changes here.
  void update(gesso::Step& step) {
    assets.update(step);
    player.velocity = step.input().movement() * gesso::tweak("speed", 240, 100, 800);  // F3 shows a slider.
    player.update(step);
    if (overlaps(player, star)) {
      ++score;
      step.audio().play(chime);
      star.teleport(step.random().inside(step.bounds().grown(-40)));
    }
  }

  // Once per display frame, between the last two steps.
  void draw(gesso::Canvas& canvas, const gesso::Frame& frame) const {
    if (assets.ready()) canvas.drawImage(assets.image("star"), star.position.x - 20, star.position.y - 20, 40, 40);
    fillCircle(canvas, player.at(frame), player.radius, gesso::tweak("colour", "#4ade80"));
    canvas.setFillStyle("white");
    canvas.setFont("20px sans-serif");
    canvas.fillText("Stars: " + std::to_string(score), 16, 32);
    drawHints(canvas, {{"Arrows", "move"}, {"Esc", "pause"}, {"F3", "overlay"}});
  }
};
