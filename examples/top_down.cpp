// A start for a top-down game: a square that the arrows, WASD or a gamepad move.

#include <gesso/gesso.hpp>

using namespace gesso;

struct TopDown {
  static constexpr double speed = 200;

  Body player{{.position = {116, 116}, .size = {32, 32}, .edges = EdgePolicy::Clamp}};
  GESSO_FIELDS(player)

  void update(Step& step) {
    player.velocity = step.input().movement() * speed;
    player.update(step.dt(), step.bounds());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const Rect square = Rect::fromCenter(player.at(frame), player.size);
    canvas.setFillStyle("#4ade80");
    canvas.fillRect(square.x, square.y, square.width, square.height);
    drawHints(canvas, {{"Arrows", "move"}, {"Esc", "pause"}, {"F3", "overlay"}});
  }
};

int main(int argc, char** argv) { return run<TopDown>(argc, argv, {.title = "Top-down", .background = "#1a1a2e"}); }
