// A view is drawn in three passes: what light falls on, the light, and what shines by itself.

#include "show.hpp"

namespace survivors {
namespace {

/// Bodies are at the feet, and blows land this far above them.
constexpr Vec2 waist{0, -6};

Color ambientOf(const Night& night) {
  const Color dark = lerp(tweak("night", "#363c7a"), tweak("blood moon", "#5c3468"), smoothstep(330, 400, night.time));
  if (night.outcome != Outcome::Won) return lerp(dark, Color(22, 16, 44), smoothstep(0, 2, night.sinceEnd));
  return lerp(lerp(dark, Color(235, 130, 130), smoothstep(0, 3, night.sinceEnd)), Color(255, 232, 200),
              smoothstep(2.5, 7, night.sinceEnd));
}

double strengthOf(const Brazier& brazier) { return std::min(1.0, brazier.fuel / 6); }

class NightPainter {
 public:
  NightPainter(Canvas& canvas, const Frame& frame, const Art& art, const Graveyard& yard, const Night& night,
               const Show& show)
      : canvas_(canvas), frame_(frame), art_(art), yard_(yard), night_(night), show_(show), order_(frame) {
    for (std::size_t breed = 0; breed < std::size(breeds); ++breed) {
      bodies_[breed] = art.sheet.findTag(breeds[breed].name);
      eyes_[breed] = art.sheet.findTag(std::string(breeds[breed].name) + "_eyes");
    }
    order_.add(art.map, art.map.layer("props"));
    for (const Enemy& enemy : night.enemies) order_.add(art.sheet, poseOf(enemy), enemy.body.at(frame), lookOf(enemy));
    for (const Brazier& brazier : night.braziers) order_.add(art.sheet, art.frame("brazier"), brazier.position);
    for (const Hero& hero : night.heroes) {
      if (hero.present) order_.add(art.sheet, poseOf(hero), hero.body.at(frame), lookOf(hero));
    }
    gatherLights();
  }

  void draw(const Rect& view) {
    near_ = view.grown(24);
    art_.map.drawLayer(canvas_, art_.map.layer("ground"), {.view = view});
    drawGroundMarks();
    order_.draw(canvas_, view);
    drawParticles(canvas_, show_.debris, frame_);

    drawLights(canvas_, lights_, wallsOf(yard_.shade, view.grown(80)),
               {.ambient = ambientOf(night_), .softness = 2, .litWalls = true, .pixelSize = 3, .view = view});

    drawEyes();
    drawPickups();
    drawFires();
    for (const Attack& attack : night_.attacks) {
      if (attack.kind != AttackKind::Curse) drawAttack(attack);
    }
    for (const Puff& puff : show_.puffs) sprite("puff", puff.age / 0.07, puff.position + waist);
    drawParticles(canvas_, show_.sparks, frame_, {.additive = true});
    canvas_.setFont(art_.font.css(art_.font.pixelSize()));
    drawPopups(canvas_, show_.numbers, frame_, {.outline = {27, 18, 40}, .view = near_});

    // What a player must never lose sight of goes over the crowd, the flames and the numbers.
    if (const Enemy* lich = night_.lich())
      art_.sheet.draw(canvas_, poseOf(*lich), lich->body.at(frame_), lookOf(*lich));
    for (const Attack& attack : night_.attacks) {
      if (attack.kind == AttackKind::Curse) drawAttack(attack);
    }
    for (const Hero& hero : night_.heroes) {
      if (hero.present) drawHeroMarks(hero);
    }
  }

 private:
  void sprite(std::string_view tag, double count, Vec2 at, const SheetLook& look = {}) {
    if (near_.contains(at)) art_.sheet.draw(canvas_, art_.frame(tag, count), at, look);
  }

  double flicker(Vec2 seed) const {
    return 1 + 0.025 * math::sin(9 * frame_.time + seed.x) + 0.02 * math::sin(23 * frame_.time + seed.y);
  }

  Vec2 placeOf(const Attack& attack) const { return attack.position - attack.velocity * ((1 - frame_.alpha) / 60); }

  static double strideOf(const Enemy& enemy) { return enemy.age * enemy.pace * (enemy.breed == Breed::Bat ? 13 : 7); }

  int poseOf(const Enemy& enemy) const { return Art::frame(bodies_[static_cast<int>(enemy.breed)], strideOf(enemy)); }

  static SheetLook lookOf(const Enemy& enemy) {
    SheetLook look{.flipX = enemy.facesLeft};
    if (enemy.age < 0.5) look.tint = look.tint.withAlpha(enemy.age * 2);
    // The great ones are struck all the time, and a full flash would hide their faces.
    if (enemy.flash > 0)
      look.flash = Color(255, 255, 255).withAlpha(enemy.flash * (enemy.breed >= Breed::Ogre ? 3 : 9));
    return look;
  }

  int poseOf(const Hero& hero) const {
    if (!hero.standing()) return art_.frame("grave");
    const std::string name(characters[hero.character].sprite);
    if (hero.body.velocity == Vec2{}) return art_.frame(name + "_idle", 2 * frame_.time + 0.4 * hero.seat);
    return art_.frame(name, 10 * night_.time + 10 * night_.sinceEnd);
  }

  static SheetLook lookOf(const Hero& hero) {
    const Color flash = hero.dashing() ? Color(255, 255, 255, 200) : Color(255, 60, 60).withAlpha(4 * hero.hurt);
    return {.flipX = hero.facing.x < 0, .flash = flash};
  }

  void gatherLights() {
    const auto glow = [&](Vec2 at, double radius, Color color) {
      lights_.push_back({.position = at, .radius = radius, .color = color, .castsShadows = false});
    };
    lights_ = yard_.lamps;
    for (LightSource& lamp : lights_) lamp.radius *= flicker(lamp.position);
    for (const Brazier& brazier : night_.braziers) {
      const double radius = 190 * strengthOf(brazier) * flicker(brazier.position);
      lights_.push_back({.position = brazier.position, .radius = radius, .color = {255, 125, 35}});
      if (radius < 36) glow(brazier.position + waist, 36, {200, 70, 40});
    }
    for (const Hero& hero : night_.heroes) {
      // By the fire of the title, their lanterns are shuttered.
      if (!hero.present || night_.ticks == 0) continue;
      const double radius = hero.standing() ? tweak("lantern", 165.0, 40, 300) * hero.reach() : 50;
      // Lanterns that are close share their strength, or together they would bleach the scene.
      double sharers = 0;
      for (const Hero& other : night_.heroes) {
        if (other.present) sharers += smoothstep(130, 0, distance(other.body.position, hero.body.position));
      }
      lights_.push_back({.position = hero.body.at(frame_),
                         .radius = radius * flicker({1.0 * hero.seat, 0}),
                         .color = Color(255, 195, 100).withAlpha(1.2 / sharers)});
      for (int wisp = 0; wisp < hero.wispCount() && hero.standing(); ++wisp)
        glow(hero.body.at(frame_) + hero.wispOffset(wisp), 26, {40, 130, 255});
    }
    for (const Attack& attack : night_.attacks) {
      const double left = 1 - attack.age / attack.duration;
      if (attack.kind == AttackKind::Ember) glow(placeOf(attack), 24, {255, 120, 40});
      if (attack.kind == AttackKind::Curse) glow(placeOf(attack), 22, {255, 60, 240});
      if (attack.kind == AttackKind::Bolt) glow(attack.position, 44, Color(150, 190, 255).withAlpha(left));
      if (attack.kind == AttackKind::Blast) glow(attack.position, 50, Color(255, 150, 50).withAlpha(left));
      if (attack.kind == AttackKind::Fire)
        glow(attack.position, 2 * attack.radius, Color(255, 110, 30).withAlpha(4 * left));
    }
    for (const Enemy& enemy : night_.enemies) {
      if (enemy.breed == Breed::Ogre) glow(enemy.body.at(frame_) + 2 * waist, 48, {255, 130, 110});
      if (enemy.breed == Breed::Lich) glow(enemy.body.at(frame_) + 3 * waist, 110, {130, 255, 180});
    }
  }

  void drawGroundMarks() {
    for (const Attack& attack : night_.attacks) {
      if (attack.kind != AttackKind::Fire || !near_.grown(attack.radius).contains(attack.position)) continue;
      fillCircle(canvas_, attack.position, attack.radius,
                 Color(200, 60, 20).withAlpha(std::min(0.45, attack.duration - attack.age)));
    }
  }

  /// Beyond the lanterns, they are all that shows of the horde.
  void drawEyes() {
    if (night_.outcome == Outcome::Won) return;
    for (const Enemy& enemy : night_.enemies) {
      const Vec2 at = enemy.body.at(frame_);
      const auto lights = [&](const Hero& hero) {
        return hero.standing() && Night::within(hero.body.position, at, 105);
      };
      if (!near_.contains(at) || enemy.age < 0.4 || std::ranges::any_of(night_.heroes, lights)) continue;
      art_.sheet.draw(canvas_, Art::frame(eyes_[static_cast<int>(enemy.breed)], strideOf(enemy)), at,
                      {.flipX = enemy.facesLeft});
    }
  }

  void drawPickups() {
    constexpr std::string_view names[] = {"gem_small", "bread", "magnet", "chest"};
    for (const Pickup& pickup : night_.pickups) {
      if (!near_.contains(pickup.position)) continue;
      const double hop =
          pickup.age < 0.3 ? 400 * pickup.age * (0.3 - pickup.age) : std::abs(wrap(2 * pickup.age, -1, 1)) * 1.5;
      const std::string_view gem = pickup.worth >= 20 ? "gem_large" : pickup.worth >= 4 ? "gem_medium" : "gem_small";
      if (pickup.loot != Loot::Gem) drawGlow(canvas_, pickup.position + Vec2{0, -3}, 16, {255, 200, 90, 110});
      sprite(pickup.loot == Loot::Gem ? gem : names[static_cast<int>(pickup.loot) % 4], 0,
             pickup.position + Vec2{0, -3 - hop});
    }
  }

  void drawFires() {
    for (const Brazier& brazier : night_.braziers) {
      if (!near_.grown(20).contains(brazier.position)) continue;
      const Vec2 bowl = brazier.position + Vec2{0, -9};
      if (brazier.fuel > 0) {
        drawGlow(canvas_, bowl + waist, 34 * flicker(bowl), Color(255, 130, 40).withAlpha(0.5 * strengthOf(brazier)));
        sprite(brazier.fuel > 6 ? "flame" : "small_flame", 12 * frame_.time, bowl);
      } else {
        drawRing(brazier.position, 26, brazier.kindling, {255, 180, 80});
      }
    }
  }

  /// A place to stand, and how far along its work is.
  void drawRing(Vec2 center, double radius, double progress, Color color) {
    strokeCircle(canvas_, center, radius, color.withAlpha(0.3 + 0.12 * math::sin(4 * frame_.time)));
    if (progress <= 0) return;
    canvas_.beginPath();
    canvas_.arc(center, radius, -pi / 2, tau * progress - pi / 2);
    canvas_.setStrokeStyle(color);
    canvas_.setLineWidth(2);
    canvas_.stroke();
  }

  void drawAttack(const Attack& attack) {
    const Vec2 at = placeOf(attack) + waist;
    const double done = attack.age / attack.duration;
    if (!near_.grown(attack.radius).contains(at)) return;
    switch (attack.kind) {
      case AttackKind::Ember: return sprite("ember", 16 * attack.age, at, {.rotation = angleOf(attack.velocity)});
      case AttackKind::Curse: return sprite("curse", 8 * attack.age, at);
      case AttackKind::Slash:
        return sprite("slash", 5 * done, at, {.scale = attack.radius / 44, .rotation = angleOf(attack.aim)});
      case AttackKind::Flask: return sprite("flask", 0, at - Vec2{0, 130 * done * (1 - done)}, {.rotation = 9 * done});
      case AttackKind::Bolt: return drawBolt(attack);
      case AttackKind::Blast:
        return fillCircle(canvas_, at, attack.radius * (0.6 + 0.5 * done),
                          Color(255, 190, 80).withAlpha(0.7 * (1 - done) * (1 - done)));
      case AttackKind::Toll:
        strokeCircle(canvas_, at, attack.spread() - 4, Color(255, 200, 90).withAlpha(0.35 * (1 - done)), 8);
        return strokeCircle(canvas_, at, attack.spread(), Color(255, 243, 176).withAlpha(2 * (1 - done)), 1.5);
      case AttackKind::Fire: {
        // On a sunflower's spiral, they die down from the rim inward.
        const double count = attack.radius * attack.radius / 105;
        for (int index = 0; index < count * std::min({1.0, 14 * done, 5 * (1 - done)}); ++index) {
          const Vec2 offset =
              fromPolar(2.4 * index + attack.id, attack.radius * std::sqrt((index + 0.3) / count) * 0.92);
          sprite(index % 3 == 0 ? "flame" : "small_flame", 12 * attack.age + index,
                 attack.position + offset + Vec2{0, 3});
        }
      }
    }
  }

  void drawBolt(const Attack& bolt) {
    Random jitter(bolt.id * 8 + static_cast<int>(bolt.age * 20));
    const int joints = 2 + static_cast<int>(distance(bolt.aim, bolt.position) / 14);
    const double left = 1 - bolt.age / bolt.duration;
    Vec2 from = bolt.aim + waist;
    for (int joint = 1; joint <= joints; ++joint) {
      const Vec2 to =
          lerp(bolt.aim, bolt.position, 1.0 * joint / joints) + waist + jitter.direction() * (joint < joints ? 5 : 0);
      strokeLine(canvas_, from, to, Color(90, 150, 255).withAlpha(0.6 * left), 3.5);
      strokeLine(canvas_, from, to, Color(255, 255, 255).withAlpha(2 * left), 1.2);
      from = to;
    }
  }

  void drawHeroMarks(const Hero& hero) {
    const Vec2 feet = hero.body.at(frame_);
    if (near_.contains(feet)) art_.sheet.draw(canvas_, poseOf(hero), feet, lookOf(hero));
    if (!hero.standing()) {
      if (night_.outcome == Outcome::Open) drawRing(feet, 30, hero.revival, characters[hero.character].color);
      return;
    }
    drawGlow(canvas_, feet + Vec2{hero.facing.x < 0 ? -5.5 : 5.5, -4}, 11 * flicker(feet), {255, 190, 80, 130});
    for (int wisp = 0; wisp < hero.wispCount(); ++wisp)
      sprite("wisp", 8 * frame_.time + wisp, feet + hero.wispOffset(wisp) + waist);
    if (night_.time == 0 || night_.outcome != Outcome::Open) return;
    fillBox(canvas_, {feet.x - 9, feet.y + 3, 18, 5}, Color(27, 18, 40));
    fillBox(canvas_, {feet.x - 8, feet.y + 4, 16 * hero.health / hero.fullHealth(), 2}, Color(240, 72, 78));
    const double charge = std::min(1.0, hero.sinceDash / hero.dashWait());
    fillBox(canvas_, {feet.x - 8, feet.y + 6, 16 * charge, 1}, charge < 1 ? Color(90, 100, 150) : Color(184, 246, 255));
  }

  Canvas& canvas_;
  const Frame& frame_;
  const Art& art_;
  const Graveyard& yard_;
  const Night& night_;
  const Show& show_;
  DrawOrder order_;
  std::vector<LightSource> lights_;
  std::array<const SheetTag*, std::size(breeds)> bodies_{};
  std::array<const SheetTag*, std::size(breeds)> eyes_{};
  Rect near_;
};

}  // namespace

int Art::frame(const SheetTag* tag, double count) {
  if (!tag || tag->frames.empty()) return -1;
  return tag->frames[static_cast<std::size_t>(clamp(count, 0, 1e9)) % tag->frames.size()];
}

void drawNight(Canvas& canvas, const Frame& frame, const Art& art, const Graveyard& yard, const Night& night,
               const Show& show, std::span<const int> seats) {
  NightPainter painter(canvas, frame, art, yard, night, show);
  for (const int seat : seats) {
    const Camera& camera = show.cameras[seat];
    drawThrough(canvas, camera, frame, [&] { painter.draw(camera.visibleArea(frame)); });
  }
}

}  // namespace survivors
