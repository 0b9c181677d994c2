#pragma once

// The game of walkthrough.md, with its bug.

#include <gesso/engine.hpp>

struct Dash {
  static constexpr gesso::Rect wall{300, 0, 8, 180};

  gesso::Rect hero{20, 80, 20, 20};

  static gesso::RunOptions options() {
    return {.title = "Dash", .size = {480, 180}, .actions = {{"dash", {gesso::Key::Space}}}};
  }

  void update(gesso::Step& step) {
    const double speed = step.input().pressed("dash") ? 3600 : 240;
    const gesso::Vec2 move = step.input().movement() * (speed * step.dt());
    const gesso::Rect moved{hero.x + move.x, hero.y + move.y, hero.width, hero.height};
    if (!overlaps(moved, wall)) hero = moved;
  }

  void draw(gesso::Canvas& canvas) const {
    canvas.fillRect(wall.x, wall.y, wall.width, wall.height);
    canvas.setFillStyle("tomato");
    canvas.fillRect(hero.x, hero.y, hero.width, hero.height);
  }
};
