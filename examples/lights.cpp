// A crypt at night. Lights cast shadows from the walls of a grid, and the floor is drawn once, off screen.
// Carry the torch with the arrows or the pointer, and click to leave a lamp.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr double tile = 40;
constexpr Vec2 screen{800, 600};
constexpr std::size_t mostLamps = 10;

CollisionGrid makeCrypt() {
  return CollisionGrid::fromText({"####################",  //
                                  "#......#...........#",  //
                                  "#......#...........#",  //
                                  "#..........#...#...#",  //
                                  "#......#...........#",  //
                                  "###.####...........#",  //
                                  "#..........#...#...#",  //
                                  "#..................#",  //
                                  "#...#..#...........#",  //
                                  "#...........##.#####",  //
                                  "#...........#......#",  //
                                  "#...#..#...........#",  //
                                  "#...........#......#",  //
                                  "#...........#......#",  //
                                  "####################"},
                                 {tile, tile});
}

void drawStones(Canvas& canvas, const CollisionGrid& crypt) {
  Random random(3);
  fillBox(canvas, crypt.area(), Color("#57534e"));
  for (int row = 0; row < crypt.rows(); ++row) {
    for (int column = 0; column < crypt.columns(); ++column) {
      const Rect cell = crypt.cellBounds({column, row});
      const double shade = random.between(-0.04, 0.04);
      if (crypt.kindAt({column, row}) == 0) {
        fillBox(canvas, {cell.x + 1, cell.y + 1, tile - 2, tile - 2}, Color::hsl(35, 0.1, 0.78 + shade), 4);
        continue;
      }
      fillBox(canvas, cell, Color("#1e2433"));
      fillBox(canvas, {cell.x + 2, cell.y + 2, tile - 4, tile / 2 - 3}, Color::hsl(222, 0.16, 0.46 + shade), 3);
      fillBox(canvas, {cell.x + 2, cell.y + tile / 2 + 1, tile - 4, tile / 2 - 3}, Color::hsl(222, 0.16, 0.42 - shade),
              3);
    }
  }
}

struct Crypt {
  CollisionGrid grid = makeCrypt();
  std::vector<LightSource> lamps{{.position = {140, 100}, .radius = 300, .color = "#38bdf8"},
                                 {.position = {660, 490}, .radius = 320, .color = "#f43f5e"}};
  Vec2 torch{230, 390};
  Vec2 pointer{};
  double hue = 140;
  OffscreenCanvas stones{};

  void update(Step& step) {
    const Input& input = step.input();
    Vec2 wanted = torch + input.movement() * (220 * step.dt());
    if (std::exchange(pointer, input.pointer()) != input.pointer()) wanted = pointer;
    if (grid.area().contains(wanted) && !grid.overlaps(Rect::fromCenter(wanted, {14, 14}))) torch = wanted;
    if (!input.pressed(Key::MouseLeft) && !input.pressed(Key::Space)) return;
    if (lamps.size() == mostLamps) lamps.erase(lamps.begin());
    lamps.push_back({.position = torch, .radius = 220, .color = Color::hsl(hue += 137.5, 0.9, 0.6)});
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const auto paintStones = [&](Canvas& blank) { drawStones(blank, grid); };
    canvas.drawImage(stones.cached(screen, canvas.pixelScale(), 0, paintStones), 0, 0);

    const double flicker = 8 * math::sin(11 * frame.time) + 6 * math::sin(17.3 * frame.time);
    std::vector<LightSource> lights = lamps;
    lights.push_back({.position = torch, .radius = 360 + flicker, .color = "#ffc98a"});
    lights.push_back({.position = {540, 200},
                      .radius = 480,
                      .color = "#b9fbc0",
                      .direction = 0.7 * frame.time - 1.9,
                      .spread = 0.9});
    drawLights(canvas, lights, wallsOf(grid, grid.area()), {.ambient = "#2b2b48", .litWalls = true});

    canvas.setFilter("bloom(7px 20% 2)");
    for (const LightSource& light : lights)
      fillCircle(canvas, light.position, 6, lerp(light.color, Color("white"), 0.5));
    canvas.setFilter("none");
    drawHints(canvas, {{"Arrows", "carry the torch"}, {"Space", "leave a lamp"}});
  }
};

int main(int argc, char** argv) {
  return run<Crypt>(argc, argv, {.title = "Lights", .size = screen, .background = "#0b0b14"});
}
