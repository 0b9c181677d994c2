// What a body can do at the edge of its area, and the two kinds of friction side by side.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Panel {
  std::string name;
  Rect area;
  Color color;
  BodyOptions start;  ///< With its position from the area's top-left corner.
  std::vector<Body> bodies{};
  Particles trail{};

  void launch() { bodies.emplace_back(start); }

  void update(Step& step) {
    trail.update(step.dt());
    for (Body& body : bodies) {
      body.update(step.dt(), {0, 0, area.width, area.height});
      if (step.index() % 4 == 0)
        trail.burst(step.random(), body.position, 1, {.radius = 2, .lifetime = 2, .color = color});
    }
    std::erase_if(bodies, [](const Body& body) { return !body.alive; });
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    fillBox(canvas, area, Color("#1c2040"), 4);
    canvas.save();
    canvas.clip();
    canvas.translate(area.x, area.y);
    drawParticles(canvas, trail, frame);
    for (const Body& body : bodies) drawBody(canvas, body, frame, color);
    canvas.restore();
    drawLabel(canvas, name, {area.x, area.y - 9}, {.color = "#aab2dd"});
  }
};

struct Edges {
  std::vector<Panel> panels;
  Timer again = Timer::every(4);
  Timer feed = Timer::every(0.7);

  Edges() {
    const auto add = [&](const char* name, const Rect& area, const BodyOptions& body) {
      panels.push_back({name, area, Color::hsl(350 + 52.0 * panels.size(), 0.8, 0.66), body});
      panels.back().launch();
    };
    using enum EdgePolicy;
    add("remove", {24, 40, 234, 170}, {.position = {30, 140}, .velocity = {90, -35}, .radius = 14, .edges = Remove});
    add("reset", {283, 40, 234, 170},
        {.position = {60, 0}, .velocity = {90, 0}, .radius = 14, .gravity = {0, 240}, .edges = Restart});
    add("wrap", {542, 40, 234, 170}, {.position = {40, 40}, .velocity = {170, 70}, .radius = 14, .edges = Wrap});
    add("bounce", {24, 250, 363, 140}, {.position = {40, 40}, .velocity = {200, 150}, .radius = 14});
    add("clamp (steer it)", {413, 250, 363, 140}, {.position = {180, 70}, .size = {32, 32}, .edges = Clamp});
    add("constant friction: the same speed is lost each second", {24, 430, 752, 40},
        {.position = {20, 20}, .velocity = {700, 0}, .radius = 14, .friction = 360});
    add("drag: the same share is lost each second", {24, 504, 752, 40},
        {.position = {20, 20}, .velocity = {700, 0}, .radius = 14, .drag = 1.21216});
  }

  void update(Step& step) {
    if (feed.update(step.dt()) > 0) panels[0].launch();
    panels[4].bodies[0].velocity = step.input().movement() * 260;
    if (again.update(step.dt()) > 0 || step.input().pressed("slide")) {
      again.restart();
      for (Panel* lane : {&panels[5], &panels[6]}) lane->bodies = {lane->start};
    }
    for (Panel& panel : panels) panel.update(step);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    for (const Panel& panel : panels) panel.draw(canvas, frame);
    drawHints(canvas, {{"Arrows", "steer the box"}, {"slide", "slide the pucks again"}});
  }
};

int main(int argc, char** argv) {
  return run<Edges>(argc, argv,
                    {.title = "Edges", .background = "#12142b", .actions = {{"slide", {Key::Space, Key::PadA}}}});
}
