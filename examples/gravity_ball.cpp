// A ball that falls, bounces and comes to rest. Its path does not depend on the length of a step, so a copy stepped
// coarsely shows exactly where it will go.

#include <gesso/gesso.hpp>

using namespace gesso;

struct GravityBall {
  Body ball = gravityBall({90, 90}, 30, {330, -60});

  void update(Step& step) {
    const Input& input = step.input();
    if (input.pressed(Key::MouseLeft)) ball.velocity = (input.pointer() - ball.position) * 2.5;
    if (input.pressed(Key::Space)) ball.velocity = step.random().inside({-600, -1300, 1200, 400});
    ball.bounceInside(step.bounds(), step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    CanvasGradient sky = Canvas::createLinearGradient(0, 0, 0, 600);
    sky.addColorStop(0, "#dbe7ff");
    sky.addColorStop(1, "#fff8f0");
    fillBox(canvas, {0, 0, 800, 600}, sky);

    Body future = ball;
    const double sinceDot = wrap(frame.time + (1 - frame.alpha) / 60, 0, 0.05);  // Keeps the dots still.
    for (int dot = 0; dot < 60; ++dot) {
      future.bounceInside({0, 0, 800, 600}, dot == 0 ? 0.05 - sinceDot : 0.05);
      fillCircle(canvas, future.position, 3, Color("#4d7cff").withAlpha(0.5 - dot / 120.0));
    }

    drawGroundShadow(canvas, ball, frame);
    drawBody(canvas, ball, frame, Color("#4d7cff"));
    drawGlow(canvas, ball.at(frame) - Vec2{9, 10}, 16, "#ffffff90");
    drawHints(canvas, {{"Click", "throw it there"}, {"Space", "kick"}}, HintPlace::Top);
  }
};

int main(int argc, char** argv) { return run<GravityBall>(argc, argv, {.title = "Gravity ball"}); }
