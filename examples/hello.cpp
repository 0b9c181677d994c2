// The smallest game: a ball that bounces, and a greeting.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Hello {
  Body ball{{.position = {80, 90}, .velocity = {220, 0}, .radius = 24, .gravity = {0, 980}}};

  // 60 times a game second.
  void update(Step& step) { ball.bounceInside(step.bounds(), step.dt()); }

  // Once per display frame, between the last two steps.
  void draw(Canvas& canvas, const Frame& frame) const {
    const Vec2 at = ball.at(frame);
    canvas.setFillStyle("#4d7cff");
    canvas.beginPath();
    canvas.arc(at.x, at.y, ball.radius, 0, tau);
    canvas.fill();
    canvas.setFont("24px sans-serif");
    canvas.fillText("你好, gesso", 16, 36);
  }
};

int main(int argc, char** argv) { return run<Hello>(argc, argv, {.title = "Hello", .size = {640, 360}}); }
