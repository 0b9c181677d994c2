#include "level_view.hpp"

#include "sprites.hpp"

#include <gesso/engine/draw/particles.hpp>
#include <gesso/engine/draw/scenes.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>

namespace platformer {
namespace {

constexpr double popupLife = 0.9;
constexpr ParticleRange upward{pi, tau};
constexpr ParticleStyle dust{.speed = {8, 45},
                             .direction = upward,
                             .offsetX = {-3, 3},
                             .radius = {1, 2.4},
                             .lifetime = {0.2, 0.45},
                             .drag = 5,
                             .color = {255, 248, 232, 220},
                             .overLife = {.scale = 0.2, .alpha = 0.5}};

ParticleStyle sparks(Color color, double speed) {
  return {.speed = {speed / 3, speed},
          .radius = {0.8, 1.9},
          .lifetime = {0.3, 0.3 + speed / 200},
          .gravity = 90,
          .drag = 3,
          .color = color,
          .otherColor = Color{255, 255, 255},
          .overLife = {.scale = 0, .alpha = 1}};
}

ParticleStyle debris(Color color) {
  return {.speed = {40, 170},
          .direction = {1.3 * pi, 1.7 * pi},
          .offsetX = {-6, 6},
          .radius = {1, 2.2},
          .lifetime = {0.4, 0.7},
          .gravity = 600,
          .color = color,
          .overLife = {.scale = 0.4, .alpha = 1}};
}

Rect withHeadroom(const Rect& area) { return {area.x, area.y - 64, area.width, area.height + 64}; }

std::string_view poseOf(const Level& level) {
  const Hero& hero = level.hero;
  if (hero.stunned()) return "fox hurt";
  if (hero.sliding()) return "fox slide";
  if (!hero.body.onGround()) return hero.body.velocity.y < 0 ? "fox jump" : "fox fall";
  if (std::abs(hero.body.velocity.x) > 12) return "fox run";
  return level.outcome == Level::Outcome::Won ? "fox cheer" : "fox idle";
}

}  // namespace

LevelView::LevelView(const Level& level, const SpriteSheet& sheet)
    : sheet_(sheet),
      pose_(sheet, "fox idle"),
      camera_({.size = screenSize, .limits = withHeadroom(level.map.bounds()), .zoom = zoom, .pixelSnap = true}),
      focus_(level.hero.feet()) {
  camera_.teleport(focus_);
}

void LevelView::follow(const Level& level, double dt) {
  const Hero& hero = level.hero;
  lookAhead_ = moveToward(lookAhead_, hero.facing * 44, std::abs(hero.body.velocity.x) * 0.5 * dt);
  focus_.x = hero.feet().x;
  // An ordinary jump does not bob the view, but a climb or a great leap takes it along.
  const bool settles = hero.body.onGround() || hero.sinceWall == 0 || (hero.launched && !hero.canCutShort);
  focus_.y = settles ? hero.feet().y : clamp(focus_.y, hero.feet().y, hero.feet().y + 52);
  camera_.follow(focus_ + Vec2{lookAhead_, -16}, dt);
}

void LevelView::update(const Level& level, double dt, Random& random, bool mayShake) {
  const Hero& hero = level.hero;
  lastStep_ = dt;
  follow(level, dt);
  pose_.play(sheet_, poseOf(level));
  pose_.update(dt);
  stretch_ *= math::exp(-11 * dt);
  particles_.update(dt);
  popups_.removeIf([&](const Popup& popup) { return level.time - popup.born > popupLife; });
  for (const Event& event : level.events) {
    show(event, random, mayShake);
    if (event.points > 10) popups_.add({event.at, event.points, level.time});
  }

  const bool scuffs = !level.heroIsAway() && (hero.sliding() || pose_.playing() == "fox run");
  if (scuffs && random.chance(12 * dt)) particles_.burst(random, hero.feet(), 1, dust);
  if (level.outcome == Level::Outcome::Won && random.chance(6 * dt)) {
    const Vec2 at = level.gate + random.inside({-90, -120, 180, 70});
    const Color color = Color::hsl(random.between(0, 360), 1, 0.6);
    particles_.burst(random, at, 40, sparks(color, 110));
  }
  if (random.chance(14 * dt)) {
    const Color color = level.map.properties().color("motes").withAlpha(0.8);
    particles_.burst(random, random.inside(camera_.visibleArea().grown(90)), 1,
                     {.velocityX = {-22, -6},
                      .velocityY = {4, 18},
                      .radius = {0.5, 1.1},
                      .lifetime = {3, 6},
                      .color = color.withAlpha(0),
                      .overLife = {.alpha = 1, .middleColor = color, .endColor = color.withAlpha(0)}});
  }
}

void LevelView::show(const Event& event, Random& random, bool mayShake) {
  const auto burst = [&](int count, const ParticleStyle& style) { particles_.burst(random, event.at, count, style); };
  double shake = 0;
  switch (event.kind) {
    case Event::Jump:
    case Event::Bounce:
    case Event::Land:
      stretch_ = event.kind == Event::Land ? -0.3 : 0.3;
      burst(7, dust);
      break;
    case Event::Coin: burst(8, sparks("#ffd94a", 60)); break;
    case Event::Gem: burst(40, sparks("#4fe0e0", 140)); break;
    case Event::Crate: burst(16, debris("#ffd94a")); break;
    case Event::Crumble: burst(8, debris("#a9b3c4")); break;
    case Event::Splash: burst(40, debris("#dff4ff")); break;
    case Event::Lantern:
    case Event::Goal: burst(50, sparks("#ffac4d", 130)); break;
    case Event::Stomp:
      burst(24, sparks("#9cd0ff", 120));
      shake = 4;
      break;
    case Event::Thud:
      burst(14, debris("#d5dce6"));
      shake = camera_.visibleArea().contains(event.at) ? 4 : 0;
      break;
    case Event::Hurt:
      burst(26, sparks("#e8434f", 130));
      shake = 12;
      break;
  }
  if (mayShake && shake > 0) camera_.shake(shake, 0.25);
}

void LevelView::draw(Canvas& canvas, const Frame& frame, const Level& level) const {
  const TileMap& map = level.map;
  const double time = level.time - (1 - frame.alpha) * lastStep_;
  CanvasGradient sky = Canvas::createLinearGradient(0, 0, 0, 0.62 * screenSize.y);
  sky.addColorStop(0, map.properties().color("sky"));
  sky.addColorStop(1, map.properties().color("horizon"));
  fillBox(canvas, {0, 0, screenSize.x, screenSize.y}, sky);

  drawThrough(canvas, camera_, frame, [&] {
    canvas.setImageSmoothingEnabled(false);
    for (const MapLayer& layer : map.layers()) {
      if (layer.name != "things") {
        map.drawLayer(canvas, layer, {.time = time});
        continue;
      }
      drawScenery(canvas, level, time);
      drawProps(canvas, frame, level);
      drawCreatures(canvas, frame, level, time);
    }
    drawParticles(canvas, particles_, frame);
  });
  for (const Popup& popup : popups_) {
    const double age = clamp((time - popup.born) / popupLife, 0, 1);
    const Vec2 at = camera_.toScreen(popup.at - Vec2{0, 6 + 20 * age * (2 - age)}, frame);
    for (const auto& [drop, color] : {std::pair{2.0, Color{42, 30, 51}}, {0.0, Color{255, 247, 176}}}) {
      drawLabel(canvas, '+' + std::to_string(popup.points), at + Vec2{drop, drop},
                {24, color.withAlpha(3 * (1 - age)), TextAlign::Center, true});
    }
  }
}

void LevelView::drawScenery(Canvas& canvas, const Level& level, double time) const {
  drawTag(canvas, sheet_, "gate", level.gate, 0, {.pivot = bottomPivot});
  for (const MapObject& thing : level.map.layer("things").objects) {
    if (thing.type == "sign") drawTag(canvas, sheet_, "sign", thing.position, 0, {.pivot = bottomPivot});
  }
  for (const Vec2 lantern : level.lanterns) {
    const bool lit = lantern.x <= level.checkpoint.x;
    drawTag(canvas, sheet_, lit ? "lantern lit" : "lantern", lantern, time, {.pivot = bottomPivot});
    if (lit) drawGlow(canvas, lantern - Vec2{0, 14}, 30 + 2 * math::sin(7 * time), {255, 130, 40, 85});
  }
  const Rect view = camera_.visibleArea().grown(32);
  for (const Pickup& pickup : level.pickups) {
    if (!view.contains(pickup.at)) continue;
    const Vec2 at = pickup.at + Vec2{0, math::sin(3 * time + pickup.at.x / 20) * (pickup.gem ? 2 : 1)};
    if (pickup.gem) drawGlow(canvas, at, 20, {60, 200, 220, 110});
    drawTag(canvas, sheet_, pickup.gem ? "gem" : "coin", at, time + pickup.at.x / 160);
  }
}

void LevelView::drawProps(Canvas& canvas, const Frame& frame, const Level& level) const {
  for (std::size_t i = 0; i < level.props.size(); ++i) {
    const Prop& prop = level.props[i];
    const Rect box = level.boxes[i].at(frame);
    const Vec2 corner{box.x, box.y};
    const double used = prop.sinceUsed;
    const auto put = [&](std::string_view tag, Vec2 offset) {
      drawTag(canvas, sheet_, tag, corner + offset, 0, {.pivot = topLeftPivot});
    };
    switch (prop.kind) {
      case Prop::Border: break;
      case Prop::Lift: put("lift", {}); break;
      case Prop::Press: put("press", {}); break;
      case Prop::Crumble: put("crumble", {used < 0 ? 0 : math::sin(70 * used), 0}); break;
      case Prop::Crate: put(used < 0 ? "crate" : "crate empty", {0, -5 * math::sin(clamp(16 * used, 0, pi))}); break;
      case Prop::Mushroom:
        drawTag(canvas, sheet_, "mushroom", {box.center().x, box.bottom()}, used < 0 ? 0 : std::min(used + 0.06, 0.31),
                {.pivot = bottomPivot});
    }
  }
}

void LevelView::drawCreatures(Canvas& canvas, const Frame& frame, const Level& level, double time) const {
  constexpr std::string_view tags[] = {"beetle", "burr", "bee", "bat"};
  for (const Enemy& enemy : level.enemies) {
    const Vec2 feet = enemy.body.at(frame) + Vec2{0, enemy.body.topDown ? 8.0 : 5.0};
    drawTag(canvas, sheet_, enemy.asleep ? "bat asleep" : tags[static_cast<int>(enemy.species)], feet, enemy.age,
            {.flipX = enemy.facing < 0, .pivot = bottomPivot});
  }
  const Hero& hero = level.hero;
  if (level.heroIsAway()) return;
  const bool blinks = hero.shielded > 0 && wrap(time, 0, 0.16) < 0.08;
  const Vec2 feet = hero.body.at(frame) + Vec2{0, hero.body.size.y / 2};
  canvas.save();
  // On a slope the box stands on a corner, so the feet are drawn lower, where the ground is.
  const Vec2 normal = hero.body.onGround() ? hero.body.ground()->normal : Vec2{0, -1};
  canvas.translate(feet.x, feet.y + 3 * std::abs(normal.x / normal.y));
  canvas.scale(1 - stretch_, 1 + stretch_);
  sheet_.draw(canvas, pose_.frame(), {},
              {.flipX = (hero.facing < 0) != hero.sliding(),
               .tint = Color{255, 255, 255}.withAlpha(blinks ? 0.35 : 1),
               .pivot = bottomPivot});
  canvas.restore();
}

}  // namespace platformer
