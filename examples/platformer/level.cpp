#include "level.hpp"

#include <gesso/engine/maps/map_collisions.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/physics/shapes.hpp>

#include <algorithm>
#include <cmath>

namespace platformer {
namespace {

constexpr double wakingDistance = 240;  // A little more than half of the view.
constexpr double waterDepth = 22;

/// How far along its travel a press is: it waits, slams down, rests, and creeps back.
double pressStroke(double cycle) {
  const double drop = clamp(inverseLerp(0.4, 0.5, cycle), 0, 1);
  return drop * drop * (1 - smoothstep(0.65, 1, cycle));
}

}  // namespace

Result<Level> Level::build(const TileMap& map) {
  Result<CollisionGrid> grid = makeCollisionGrid(map, "ground");
  if (!grid) return grid.error();
  Level level{.map = map, .grid = *std::move(grid)};
  for (const double x : {-16.0, map.bounds().right()}) {
    level.boxes.push_back({{x, -1000, 16, 2000}});
    level.props.emplace_back();
  }
  for (const MapObject& thing : map.layer("things").objects) level.place(thing);
  level.hero.placeAt(level.checkpoint);
  return level;
}

void Level::place(const MapObject& thing) {
  constexpr std::pair<std::string_view, Species> species[] = {
      {"beetle", Species::Beetle}, {"burr", Species::Burr}, {"bee", Species::Bee}, {"bat", Species::Bat}};
  constexpr std::pair<std::string_view, Prop::Kind> solids[] = {{"lift", Prop::Lift},
                                                                {"press", Prop::Press},
                                                                {"crumble", Prop::Crumble},
                                                                {"crate", Prop::Crate},
                                                                {"mushroom", Prop::Mushroom}};
  const Vec2 at = thing.position;
  if (thing.type == "start") checkpoint = at;
  if (thing.type == "gate") gate = at;
  if (thing.type == "lantern") lanterns.push_back(at);
  if (thing.type == "coin" || thing.type == "gem") pickups.add({at, thing.type == "gem"});
  allGems += thing.type == "gem";
  for (const auto& [name, kind] : species) {
    if (thing.type == name) enemies.add(Enemy::spawn(kind, at));
  }
  for (const auto& [name, kind] : solids) {
    if (thing.type != name) continue;
    const MapProperties& given = thing.properties;
    const Vec2 travel{given.number("travelX"), given.number("travelY")};
    boxes.push_back({.box = thing.bounds, .oneWay = kind != Prop::Press && kind != Prop::Crate});
    props.push_back({kind, at, travel, std::max(0.1, given.number("period", 4)), given.number("phase")});
  }
}

void Level::update(const Controls& controls, double dt) {
  events.clear();
  time += dt;
  moveProps(dt);
  for (Enemy& enemy : enemies) {
    if (std::abs(enemy.body.position.x - hero.body.position.x) < wakingDistance + 160 * (enemy.age > 0)) {
      enemy.update(dt, grid, hero.body.position);
    }
  }
  if (heroIsAway()) {
    untilRespawn = std::max(0.0, untilRespawn - dt);
    if (!heroIsAway()) hero.placeAt(checkpoint);
    return;
  }
  if (outcome == Outcome::Won) return moveHero({.run = clamp((gate.x - hero.feet().x) / 24, -0.5, 0.5)}, dt);
  moveHero(controls, dt);
  useProps();
  collect();
  meetEnemies();
  meetHazards();
}

void Level::moveProps(double dt) {
  for (std::size_t i = 0; i < props.size(); ++i) {
    Prop& prop = props[i];
    SolidBox& box = boxes[i];
    if (prop.sinceUsed >= 0) prop.sinceUsed += dt;
    if (prop.kind == Prop::Lift || prop.kind == Prop::Press) {
      const double cycle = wrap(time / prop.period + prop.phase, 0, 1);
      const double along = prop.kind == Prop::Lift ? (1 - math::cos(tau * cycle)) / 2 : pressStroke(cycle);
      box.moveTo(prop.home + prop.travel * along);
      const bool slams = prop.kind == Prop::Press && along == 1 && box.moved != Vec2{};
      if (slams) announce(Event::Thud, {box.box.center().x, box.box.bottom()});
    } else if (prop.kind == Prop::Crumble && prop.sinceUsed > crumbleDelay) {
      // It is put out of reach and back at a stroke, so that it carries and pushes nothing.
      if (box.box.y == prop.home.y) announce(Event::Crumble, box.box.center());
      if (prop.sinceUsed > 3) prop.sinceUsed = -1;
      box.box.y = prop.sinceUsed < 0 ? prop.home.y : 10000;
    }
  }
}

void Level::moveHero(const Controls& controls, double dt) {
  const double fallSpeed = hero.body.velocity.y;
  if (hero.update(controls, dt, grid, boxes)) announce(Event::Jump, hero.feet());
  if (hero.body.justLanded() && fallSpeed > 120) announce(Event::Land, hero.feet());
  if (hero.body.onGround()) stompsInARow = 0;
}

void Level::useProps() {
  for (const MoverHit& hit : hero.body.hits()) {
    if (hit.box < 0) continue;
    Prop& prop = props[hit.box];
    const Vec2 middle = boxes[hit.box].box.center();
    if (prop.kind == Prop::Crumble && prop.sinceUsed < 0) prop.sinceUsed = 0;
    if (prop.kind == Prop::Crate && prop.sinceUsed < 0 && hit.normal.y > 0) {
      prop.sinceUsed = 0;
      coins += 5;
      announce(Event::Crate, middle - Vec2{0, 10}, 50);
    }
    if (prop.kind == Prop::Mushroom) {
      prop.sinceUsed = 0;
      hero.launch(470, true);
      announce(Event::Bounce, middle);
    }
  }
}

void Level::collect() {
  const Rect reach = hero.body.bounds().grown(6);
  pickups.removeIf([&](const Pickup& pickup) {
    if (!reach.contains(pickup.at)) return false;
    ++(pickup.gem ? gems : coins);
    announce(pickup.gem ? Event::Gem : Event::Coin, pickup.at, pickup.gem ? 500 : 10);
    return true;
  });
  for (const Vec2 lantern : lanterns) {
    if (lantern.x <= checkpoint.x || hero.feet().x < lantern.x - 6) continue;
    checkpoint = lantern;
    hero.hearts = Hero::maxHearts;
    announce(Event::Lantern, lantern - Vec2{0, 14});
  }
}

void Level::meetEnemies() {
  const Rect body = hero.body.bounds();
  const double feetBefore = hero.body.at({.alpha = 0}).y + body.height / 2;
  enemies.removeIf([&](const Enemy& enemy) {
    const Vec2 at = enemy.body.position;
    // Landing on an enemy is a little easier, and being touched a little harder, than their boxes say.
    const bool fromAbove = feetBefore <= at.y && !hero.body.onGround() && enemy.species != Species::Burr;
    if (!overlaps(body, enemy.body.bounds().grown(fromAbove ? 2 : -1))) return false;
    if (!fromAbove) return hurt(at), false;
    hero.launch(320);
    announce(Event::Stomp, at, 100 * ++stompsInARow);
    return true;
  });
}

void Level::meetHazards() {
  const Vec2 feet = hero.feet();
  const GridCell cell = grid.cellAt(feet - Vec2{0, 1});
  if (grid.at(cell).name == "spikes" && feet.y > grid.cellBounds(cell).center().y + 2) {
    hurt(feet + Vec2{1.0 * hero.facing, 0});
  }
  if (outcome == Outcome::Lost) return;
  if (hero.body.crushed()) return loseFooting(Event::Hurt);
  if (feet.y > map.bounds().bottom() - waterDepth) return loseFooting(Event::Splash);
  if (feet.x > gate.x - 8) {
    outcome = Outcome::Won;
    hero.shielded = 0;
    announce(Event::Goal, gate - Vec2{0, 44}, timeBonus());
  }
}

void Level::hurt(Vec2 from) {
  if (hero.shielded > 0) return;
  hero.knockBack(from);
  if (--hero.hearts == 0) outcome = Outcome::Lost;
  announce(Event::Hurt, hero.body.position);
}

void Level::loseFooting(Event::Kind how) {
  // One mistake costs one heart: being knocked into the water does not cost another.
  if (hero.shielded < 0.5 && --hero.hearts == 0) outcome = Outcome::Lost;
  untilRespawn = 0.8;
  hero.shielded = 1.2;
  announce(how, hero.feet());
}

void Level::announce(Event::Kind kind, Vec2 at, int points) {
  score += points;
  events.push_back({kind, at, points});
}

int Level::timeBonus() const { return 10 * std::max(0, 120 - static_cast<int>(time)); }

}  // namespace platformer
