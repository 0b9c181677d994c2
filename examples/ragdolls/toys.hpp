#pragma once

#include <gesso/engine.hpp>

namespace ragdolls {
using namespace gesso;

/// What a body is: its `tag`. That of a doll's clothes is `Cloth` plus their hue.
enum Look { Crate, Plank, Chassis, Tyre, Skin, Head, Cloth };

struct Buggy {
  std::array<Handle<Joint>, 2> axles{};

  /// From -1 to 1.
  void drive(World& world, double throttle) const;
};

void addCrate(World& world, const Rect& box);
void addBridge(World& world, Vec2 from, Vec2 to);
void addDoll(World& world, Vec2 hips, Random& random);
Buggy addBuggy(World& world, Vec2 at);

void drawSky(Canvas& canvas);
void drawToys(Canvas& canvas, const World& world, const Frame& frame);
void drawHero(Canvas& canvas, Vec2 at, double facing, double stride);

}  // namespace ragdolls
