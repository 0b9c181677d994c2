#pragma once

#include "level.hpp"

#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/particles/particles.hpp>

namespace platformer {

inline constexpr Vec2 screenSize{1152, 648};
inline constexpr double zoom = 3;

/// How a level looks: the state that changes nothing in the rules.
class LevelView {
 public:
  LevelView() = default;
  LevelView(const Level& level, const SpriteSheet& sheet);

  /// Follows the level's latest update.
  void update(const Level& level, double dt, Random& random, bool mayShake);
  void draw(Canvas& canvas, const Frame& frame, const Level& level) const;

  const Camera& camera() const { return camera_; }

 private:
  struct Popup {
    Vec2 at{};
    int points = 0;
    double born = 0;
  };

  void follow(const Level& level, double dt);
  void show(const Event& event, Random& random, bool mayShake);
  void drawScenery(Canvas& canvas, const Level& level, double time) const;
  void drawProps(Canvas& canvas, const Frame& frame, const Level& level) const;
  void drawCreatures(Canvas& canvas, const Frame& frame, const Level& level, double time) const;

  SpriteSheet sheet_;
  SheetAnimation pose_;
  Camera camera_;
  Particles particles_;
  Pool<Popup> popups_{4};
  Vec2 focus_;
  double lookAhead_ = 0;
  double stretch_ = 0;  // Above 0 the hero is tall and thin, below it squat.
  double lastStep_ = 0;
  GESSO_FIELDS(sheet_, pose_, camera_, particles_, popups_, focus_, lookAhead_, stretch_, lastStep_)
};

}  // namespace platformer
