#include "show.hpp"

#include "sounds.hpp"

namespace survivors {
namespace {

constexpr ParticleStyle cinders{.velocityX = {-9, 9},
                                .velocityY = {-46, -16},
                                .offsetX = {-4, 4},
                                .radius = {0.5, 1},
                                .lifetime = {0.5, 1.5},
                                .color = {255, 230, 140},
                                .overLife = {.endColor = Color(255, 80, 30)}};

ParticleStyle starburst(Color color, double speed) {
  return {.speed = {speed / 4, speed}, .radius = {0.5, 1.5}, .lifetime = {0.3, 0.9}, .drag = 3.5, .color = color};
}

constexpr std::string_view hours[] = {"Dusk",
                                      "The bats take wing",
                                      "The graves open",
                                      "A cold wind rises",
                                      "A bitter harvest",
                                      "The hounds are loose",
                                      "The moon turns red",
                                      "The sky is black with wings",
                                      "All the dead are walking"};

}  // namespace

std::vector<Action> Settings::usualControls() {
  return {{"up", {Key::ArrowUp, Key::KeyW, Key::PadUp}},
          {"left", {Key::ArrowLeft, Key::KeyA, Key::PadLeft}},
          {"down", {Key::ArrowDown, Key::KeyS, Key::PadDown}},
          {"right", {Key::ArrowRight, Key::KeyD, Key::PadRight}},
          {"dash", {Key::Enter, Key::Space, Key::PadA}}};
}

void Show::arrange(const Night& night, const Graveyard& yard, bool split) {
  const int count = split ? night.partySize() : 1;
  const std::vector<Rect> views = splitViewports(screenArea, count, 2);
  int next = 0;
  for (int seat = 0; seat < seatCount; ++seat) {
    const Hero* hero = night.heroAt(seat);
    if (!hero || !hero->present) continue;
    // A quarter of the screen shows more by drawing smaller: at 1080p, two pixels for one, and not three.
    cameras[seat] =
        Camera({.limits = yard.walls.area(), .zoom = count > 2 ? 2.0 / 3 : 1, .viewport = views[next++ % count]});
    cameras[seat].teleport(hero->body.position);
  }
}

void Show::announce(std::string text) {
  banner = std::move(text);
  bannerAge = 0;
}

void Show::drift(Step& step, const Night& night) {
  const double dt = step.dt();
  debris.update(dt);
  sparks.update(dt);
  numbers.update(dt);
  bannerAge += dt;
  sinceGem += dt;
  for (Puff& puff : puffs) puff.age += dt;
  std::erase_if(puffs, [](const Puff& puff) { return puff.age >= 0.28; });

  if (step.index() % 5 == 0) {
    for (const Brazier& brazier : night.braziers) {
      if (brazier.fuel > 0 || brazier.kindling > 0)
        sparks.burst(step.random(), brazier.position + Vec2{0, -16}, 1, cinders);
    }
    for (const Attack& attack : night.attacks) {
      if (attack.kind == AttackKind::Ember) sparks.burst(step.random(), attack.position + Vec2{0, -6}, 1, cinders);
    }
  }
}

void Show::update(Step& step, const Night& night, const Settings& settings) {
  drift(step, night);
  for (const Hero& hero : night.heroes) {
    if (!hero.present) continue;
    cameras[hero.seat].follow(hero.body.position, step.dt());
    step.audio().hearFrom(cameras[hero.seat], hero.seat);
    if (hero.dashing())
      sparks.burst(step.random(), hero.body.position + Vec2{0, -6}, 4, starburst(characters[hero.character].color, 30));
  }

  // A blow may fall on hundreds at once. A few of each kind, spread over them, tell the story.
  constexpr int mostOfAKind = 4;
  std::array<int, static_cast<int>(Event::Lich) + 1> counts{};
  for (const Happening& happening : night.happenings) ++counts[static_cast<int>(happening.event)];
  auto seen = decltype(counts){};
  for (const Happening& happening : night.happenings) {
    const int kind = static_cast<int>(happening.event);
    const bool kill = happening.event == Event::Kill;
    const bool matters = happening.event == Event::Attack || (kill && happening.what >= static_cast<int>(Breed::Ogre));
    if (kill && puffs.size() < 60) puffs.push_back({happening.at});
    if (seen[kind]++ % ((counts[kind] - 1) / mostOfAKind + 1) == 0 || matters) react(step, happening, settings);
  }
}

void Show::react(Step& step, const Happening& happening, const Settings& settings) {
  Random& random = step.random();
  const Vec2 chest = happening.at + Vec2{0, -7};
  const auto number = [&](std::string text, Color color, double scale) {
    if (!settings.damageNumbers) return;
    numbers.add(std::move(text), chest + Vec2{0, -5}, {color, scale, 0.55, {random.between(-8, 8), -14}});
  };
  const auto shake = [&](double strength, double duration) {
    for (Camera& camera : cameras) {
      if (settings.shake && camera.visibleArea().contains(happening.at)) camera.shake(strength, duration);
    }
  };
  const std::string amount = std::to_string(happening.what);
  switch (happening.event) {
    case Event::Hit: number(amount, {255, 255, 255}, 1); break;
    case Event::Crit: number(amount + "!", {255, 210, 74}, 1); break;
    case Event::Heal: number("+" + amount, {155, 227, 106}, 1); break;
    case Event::Kill: {
      const auto breed = static_cast<Breed>(happening.what);
      debris.burst(random, chest, 6,
                   {.speed = {20, 70},
                    .velocityY = -50,
                    .radius = {0.5, 1},
                    .lifetime = {0.3, 0.55},
                    .gravity = 320,
                    .color = infoOf(breed).remains});
      if (breed < Breed::Ogre) break;
      sparks.burst(random, chest, breed == Breed::Lich ? 600 : 80,
                   starburst(infoOf(breed).remains, breed == Breed::Lich ? 700 : 220));
      shake(6, breed == Breed::Lich ? 2 : 0.4);
      break;
    }
    case Event::Hurt:
    case Event::Fall:
      number("-" + amount, {255, 90, 90}, 2);
      debris.burst(random, chest, 12, starburst({240, 72, 78}, 110));
      if (settings.shake) cameras[happening.seat].shake(3, 0.25);
      step.player(happening.seat).rumble(happening.event == Event::Fall ? 1 : 0.5);
      break;
    case Event::Gem:
      gemStreak = sinceGem < 0.5 ? gemStreak + 1 : 0;
      sinceGem = 0;
      sparks.burst(random, chest, 3, starburst({120, 220, 255}, 60));
      break;
    case Event::Rise:
    case Event::Chest:
    case Event::Level: sparks.burst(random, chest, 60, starburst({255, 225, 130}, 260)); break;
    case Event::Kindle:
      sparks.burst(random, chest, 120, starburst({255, 170, 70}, 420));
      shake(4, 0.4);
      break;
    case Event::Surge: announce(std::string(hours[happening.what])); break;
    case Event::Ogre: announce("A gravedigger comes, with treasure"); break;
    case Event::Lich:
      announce("The Hollow King rises");
      sparks.burst(random, chest, 250, starburst(infoOf(Breed::Lich).remains, 480));
      shake(7, 1.2);
      break;
    case Event::Dash:
    case Event::Attack: break;
  }
  playSound(step.audio(), happening, gemStreak);
}

}  // namespace survivors
