// Ten random balls that bounce off the edges without losing speed.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Ball {
  Body body;
  Color color;
  Spring<double> flash{{.frequency = 1.2}};
};

struct Balls {
  std::vector<Ball> balls;

  void start(Step& step) {
    balls.clear();
    for (int i = 0; i < 10; ++i) add(step);
  }

  void add(Step& step) {
    Random& random = step.random();
    const double radius = random.between(20, 50);
    const Vec2 position = random.inside(step.bounds().grown(-radius));
    const Vec2 velocity = random.inside({-200, -200, 400, 400});
    const Color color = Color::hsl(random.between(0, 360), 0.7, 0.5);
    balls.push_back({Body({.position = position, .velocity = velocity, .radius = radius}), color});
  }

  void update(Step& step) {
    if (step.input().pressed("again")) start(step);
    if (step.input().pressed("add")) add(step);
    for (Ball& ball : balls) {
      if (ball.body.bounceInside(step.bounds(), step.dt())) ball.flash.kick(16);
      ball.flash.update(step.dt());
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    for (const Ball& ball : balls) {
      drawGlow(canvas, ball.body.at(frame), 3.5 * ball.body.radius, ball.color.withAlpha(0.25 + ball.flash.at(frame)));
    }
    for (const Ball& ball : balls) {
      const double radius = ball.body.radius;
      drawBody(canvas, ball.body, frame, ball.color);
      drawGlow(canvas, ball.body.at(frame) - Vec2{radius, radius} * 0.28, 0.62 * radius, "#ffffff70");
    }
    drawHints(canvas, {{"add", "one more ball"}, {"again", "ten new ones"}});
  }
};

int main(int argc, char** argv) {
  return run<Balls>(argc, argv,
                    {.title = "Balls",
                     .background = "#12142b",
                     .actions = {{"add", {Key::Space, Key::PadA}}, {"again", {Key::KeyR, Key::PadB}}}});
}
