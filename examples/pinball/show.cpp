#include "show.hpp"

namespace pinball {
namespace {

/// Up to twelve letters, or none.
std::string headlineOf(const Event& event) {
  switch (event.what) {
    case Happening::SkillShot: return "SKILL SHOT";
    case Happening::Multiplier: return "BONUS " + std::to_string(event.number) + "X";
    case Happening::Shields: return "SHIELDS UP";
    case Happening::Combo: return "COMBO " + std::to_string(event.number) + "X";
    case Happening::MultiballLit: return "HOLE IS LIT";
    case Happening::Multiball: return "MULTIBALL";
    case Happening::Jackpot: return "JACKPOT";
    case Happening::Planet: return std::string(missions[event.number].planet);
    case Happening::ExtraBall: return "EXTRA BALL";
    case Happening::Supernova: return "SUPERNOVA";
    case Happening::Saved: return "BALL SAVED";
    case Happening::Danger: return "DANGER";
    case Happening::Tilt: return "TILT";
    case Happening::Bonus: return "+" + formatScore(event.points);
    case Happening::GameOver: return "GAME OVER";
    default: return {};
  }
}

}  // namespace

std::string formatScore(std::int64_t score) {
  std::string text = std::to_string(score);
  for (auto comma = std::ssize(text) - 3; comma > 0; comma -= 3) text.insert(comma, ",");
  return text;
}

void Show::update(double dt, const Match& match, Random& random) {
  camera.update(dt);
  sparks.update(dt);
  for (double& flash : bumperFlash) flash = moveToward(flash, 0, 4 * dt);
  for (double& flash : slingFlash) flash = moveToward(flash, 0, 5 * dt);
  fanfare = moveToward(fanfare, 0, dt / 1.5);
  for (Popup& popup : popups) popup.age += dt;
  std::erase_if(popups, [](const Popup& popup) { return popup.age > popupLife; });
  if (!announcements.empty()) announcements.front().age += dt;
  if (!announcements.empty() && announcements.front().age > (announcements.size() > 2 ? 0.6 : 1.4)) {
    announcements.erase(announcements.begin());
  }

  for (const Body& ball : match.table.world.bodies) {
    const ParticleStyle tail{.speed = {0, 14},
                             .radius = {9, 13},
                             .lifetime = {0.12, 0.26},
                             .color = (match.multiball ? gold : cyan).withAlpha(0.2),
                             .overLife = {.scale = 0.2, .endColor = violet.withAlpha(0.2)}};
    Emitter wake({.position = ball.at({.alpha = 0}), .rate = length(ball.velocity) / 3, .style = tail});
    wake.position = ball.position;
    wake.update(dt, sparks, random);
  }
  for (const Event& event : match.events) react(event, random);
}

void Show::react(const Event& event, Random& random) {
  const auto spray = [&](int count, double speed, Color color) {
    sparks.burst(random, event.at, count,
                 {.speed = {speed / 5, speed},
                  .radius = {2.5, 6},
                  .lifetime = {0.25, 0.3 + speed / 700},
                  .drag = 2.5,
                  .color = color,
                  .otherColor = lerp(color, white, 0.6),
                  .overLife = {.scale = 0.4}});
  };
  const auto celebrate = [&](int count, Color color) {
    spray(count, 850, color);
    camera.shake(5);
    fanfare = 1;
  };
  switch (event.what) {
    case Happening::Bumper:
      bumperFlash[event.number] = 1;
      spray(16, 300, bumperColors[event.number]);
      camera.shake(1.2, 0.12);
      break;
    case Happening::Sling:
      slingFlash[event.number] = 1;
      spray(10, 240, pink);
      break;
    case Happening::Rollover:
    case Happening::Spin: spray(6, 130, gold); break;
    case Happening::Target:
    case Happening::Shields:
    case Happening::Kickback: spray(28, 360, green); break;
    case Happening::Orbit:
    case Happening::Launch: spray(24, 300, cyan); break;
    case Happening::Capture:
    case Happening::Eject: spray(40, 320, violet); break;
    case Happening::Drain: spray(70, 600, pink); break;
    case Happening::Nudge: camera.shake(7, 0.25); break;
    case Happening::SkillShot:
    case Happening::Jackpot: celebrate(140, gold); break;
    case Happening::Planet: celebrate(200, cyan); break;
    case Happening::Multiball: celebrate(300, violet); break;
    case Happening::Supernova: celebrate(2000, gold); break;
    default: break;
  }
  if (std::string headline = headlineOf(event); !headline.empty()) announce(std::move(headline));
  if (event.points < 2'500) return;
  // Awards for one shot are shown as one number.
  if (popups.empty() || popups.back().age > 0 || popups.back().at != event.at) popups.push_back({event.at});
  popups.back().points += event.points;
}

}  // namespace pinball
