// A village made in Tiled. A DrawOrder puts the walker behind and in front of its trees, and butterflies above both.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Village {
  Assets assets{};
  TileMap map{};
  CollisionGrid water{};
  std::vector<SolidBox> trunks{};
  CharacterMover feet{{.size = {10, 5}, .topDown = true, .cornerHelp = 4}};
  SpriteSheet walker{};
  SheetAnimation gait{};
  bool facesLeft = false;
  ObjectList<Sprite> butterflies{};
  Camera camera{};

  void start(Step& /*step*/) {
    assets.load({{"map", "assets/map/village.tmx", loadMap},
                 {"walker", "assets/map/walker.png"},
                 {"butterfly", "assets/map/butterfly.png"}});
  }

  void build(Random& random) {
    map = *assets.find<TileMap>("map");
    if (const Result<CollisionGrid> grid = makeCollisionGrid(map, "water")) water = *grid;
    for (const MapObject& prop : map.layer("props").objects) {
      if (prop.name == "start") feet.teleport(prop.position);
      for (const MapObject& shape : map.shapes(prop)) trunks.push_back({shape.bounds});
    }
    walker = SpriteSheet({assets.image("walker"), {16, 20}},
                         {{"stand", FlipbookClip::strip(1)}, {"walk", {.cells = {{1, 0}, {2, 0}, {3, 0}, {4, 0}}}}});
    camera = Camera({.limits = map.bounds(), .zoom = 3, .pixelSnap = true});
    camera.teleport(feet.position);
    for (int i = 0; i < 24; ++i) {
      Sprite butterfly({.position = random.inside(map.bounds()), .size = {7, 7}}, {assets.image("butterfly"), {7, 7}},
                       {{"fly", FlipbookClip::strip(2, 5 + i % 4)}});
      butterfly.velocity = random.direction() * 16;
      butterfly.look.tint = Color::hsl(random.between(0, 60), 1, 0.75);
      butterflies.add(butterfly);
    }
  }

  void update(Step& step) {
    assets.update(step);
    if (!assets.ready() || !assets.failures().empty()) return;
    if (butterflies.empty()) build(step.random());

    const Vec2 way = step.input().movement();
    feet.velocity = map.bounds().contains(feet.position + way * 8) ? way * 64 : Vec2{};
    feet.update(step.dt(), water, trunks);
    if (way.x != 0) facesLeft = way.x < 0;
    gait.play(walker, way == Vec2{} ? "stand" : "walk");
    gait.update(step.dt());
    camera.follow(feet.position, step.dt());
    for (Sprite& butterfly : butterflies)
      butterfly.velocity = rotated(butterfly.velocity, step.random().normal(0, 0.1));
    butterflies.update(step.dt(), map.bounds());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    if (butterflies.empty()) return drawLoadingScreen(canvas, assets);
    const Vec2 soles = feet.at(frame) + Vec2{0, feet.size.y / 2};
    DrawOrder order(frame);
    order.add(map, map.layer("props"));
    order.add({.y = soles.y}, [&] {
      fillBox(canvas, Rect::fromCenter(soles - Vec2{0, 1}, {12, 4}), Color("#16323c48"), 2);
      walker.draw(canvas, gait.frame(), soles, {.flipX = facesLeft, .pivot = Vec2{0.5, 1}});
    });
    order.add(butterflies, {.layer = 1});

    canvas.setImageSmoothingEnabled(false);
    drawThrough(canvas, camera, frame, [&] {
      map.drawLayer(canvas, map.layer("ground"));
      map.drawLayer(canvas, map.layer("water"));
      order.draw(canvas);
    });
    drawHints(canvas, {{"Arrows", "walk round the trees"}});
  }
};

int main(int argc, char** argv) { return run<Village>(argc, argv, {.title = "Map", .background = "#22303a"}); }
