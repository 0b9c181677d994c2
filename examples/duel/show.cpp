#include "show.hpp"

namespace duel {
namespace {

using Kind = Happening::Kind;

ParticleStyle sparksOf(Color color, double speed) {
  return {.speed = {speed / 4, speed},
          .radius = {1.5, 4},
          .lifetime = {0.2, 0.55},
          .drag = 4,
          .color = color,
          .otherColor = Color{255, 250, 220},
          .overLife = {.scale = 0.2, .alpha = 0.6}};
}

ParticleStyle chipsOf(Color color) {
  return {.speed = {90, 420},
          .radius = {2.5, 6},
          .lifetime = {0.5, 1.1},
          .gravity = 800,
          .color = color,
          .otherColor = lerp(color, ink, 0.5),
          .overLife = {.scale = 0.3, .alpha = 1}};
}

constexpr ParticleStyle flames{.speed = {60, 620},
                               .radius = {10, 26},
                               .lifetime = {0.25, 0.6},
                               .drag = 5,
                               .color = {255, 220, 120},
                               .otherColor = Color{255, 120, 40},
                               .overLife = {.scale = 0.3, .endColor = Color{200, 30, 40}}};

constexpr ParticleStyle soot{.speed = {10, 45},
                             .velocityY = -50,
                             .radius = {5, 9},
                             .lifetime = {0.5, 0.9},
                             .color = {30, 24, 44, 150},
                             .overLife = {.scale = 2.4}};

void rumble(Step& step, const Happening& happening) {
  if (happening.kind == Kind::Blast) step.rumble(0.6, 0.25);
  if (happening.seat < 0 || !step.player(happening.seat).joined()) return;
  PlayerSeat& player = step.player(happening.seat);
  if (happening.kind == Kind::Throw) player.rumble(0.15 + 0.25 * happening.strength, 0.08);
  if (happening.kind == Kind::Clash) player.rumble(0.5, 0.1);
  if (happening.kind == Kind::Hurt) player.rumble(0.8, 0.25);
  if (happening.kind == Kind::Wreck) player.rumble(1, 0.6);
}

}  // namespace

void Show::picture(const Happening& happening, Random& random) {
  const Vec2 at = happening.at;
  const Color color = happening.seat < 0 ? fire : seatColors[happening.seat];
  switch (happening.kind) {
    case Kind::Whoosh: break;
    case Kind::Throw: waves.push_back({at, 25 + 30 * happening.strength, color}); break;
    case Kind::Knock:
      sparks.burst(random, at, 2 + static_cast<int>(10 * happening.strength), sparksOf(fire, 420));
      camera.shake(3 * happening.strength, 0.15);
      break;
    case Kind::Clash:
      sparks.burst(random, at, 14, sparksOf(color, 800));
      waves.push_back({at, 70, white});
      camera.shake(4, 0.2);
      break;
    case Kind::Bounce: waves.push_back({at, 60, Color("#ff9df0")}); break;
    case Kind::Smash: debris.burst(random, at, 18, chipsOf(Color("#dea05c"))); break;
    case Kind::Hurt:
      sparks.burst(random, at, 22, sparksOf(color, 760));
      debris.burst(random, at, 8, chipsOf(color));
      waves.push_back({at, 100, white});
      camera.shake(8, 0.3);
      hitStop = 0.08;
      break;
    case Kind::Wreck:
      debris.burst(random, at, 26, chipsOf(color));
      hitStop = 0.12;
      [[fallthrough]];
    case Kind::Blast:
      sparks.burst(random, at, 36, flames);
      sparks.burst(random, at, 20, sparksOf(color, 1200));
      waves.push_back({at, 180, color});
      camera.shake(15, 0.5);
      break;
    case Kind::Arrival:
    case Kind::Pickup:
      sparks.burst(random, at, 16, sparksOf(color, 380));
      waves.push_back({at, 80, color});
      break;
  }
}

void Show::smoke(const Fight& fight, Random& random) {
  for (int seat = 0; seat < seatCount; ++seat) {
    const Fighter& fighter = fight.fighters[seat];
    if (fighter.hull && fighter.hearts <= 1) debris.burst(random, fight.hullOf(seat).position, 1, soot);
    if (fighter.gift == Gift::Bomb) sparks.burst(random, fight.ballOf(seat).position, 2, sparksOf(fire, 200));
  }
  for (const Fuse& fuse : fight.fuses)
    sparks.burst(random, fight.world.bodies.find(fuse.keg)->position, 4, sparksOf(fire, 420));
}

void Show::celebrate(Step& step, int seat) {
  const Vec2 at = camera.toWorld(step.random().inside(view.grown(-70)));
  sparks.burst(step.random(), at, 36, sparksOf(seatColors[seat], 600));
  waves.push_back({at, 110, seatColors[seat]});
}

void Show::update(Step& step, const Fight& fight, const ShowOptions& options) {
  const double dt = step.dt() * pace();
  age += step.dt();
  hitStop = moveToward(hitStop, 0, step.dt());
  slowMotion = moveToward(slowMotion, 0, step.dt());
  sparks.update(dt);
  debris.update(dt);
  for (Shockwave& wave : waves) wave.progress += dt / 0.35;
  std::erase_if(waves, [](const Shockwave& wave) { return wave.progress >= 1; });

  std::vector<Vec2> targets;
  for (int seat = 0; seat < seatCount; ++seat) {
    const Fighter& fighter = fight.fighters[seat];
    if (fighter.flying() || (fighter.hull && slowMotion > 0))
      targets.push_back(fight.hullOf(seat).position - Vec2{0, 25});
  }
  if (options.wholeRoom) targets = {room.position(), room.position() + room.size()};
  camera.followAll(targets, step.dt(), {.margin = 230, .minZoom = 0.62, .maxZoom = 1.05});

  for (const Happening& happening : fight.happenings) {
    picture(happening, step.random());
    const double pan = clamp(camera.toScreen(happening.at).x / view.width - 0.5, -0.5, 0.5);
    playHappening(step, happening, options.quiet ? 0.2 : 1, pan);
    if (!options.quiet) rumble(step, happening);
  }
  if (step.index() % 4 == 0 && pace() == 1) smoke(fight, step.random());
  playMusic(step, fight.fought > lavaRisesAt && !fight.harmless);
}

}  // namespace duel
