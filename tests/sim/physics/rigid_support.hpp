#pragma once

#include <gesso/sim/physics/world.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>

namespace gesso::test {

/// A world under gravity, in which nothing bounces.
struct Yard : World {
  Yard() : World({.gravity = 980, .restitution = 0}) {}

  /// Its top is at y = 0.
  Handle<Body> addFloor() { return add({.position = {0, 50}, .size = {20'000, 100}, .mass = immovable}); }
  Handle<Body> addCrate(Vec2 at, double mass = 1) {
    return add({.position = at, .size = {20, 20}, .mass = mass, .turns = true});
  }
  Body& operator[](Handle<Body> handle) { return *bodies.find(handle); }
  Joint& operator[](Handle<Joint> handle) { return *joints.find(handle); }
  CharacterMover& operator[](Handle<CharacterMover> handle) { return *characters.find(handle); }

  template <typename After>
  void run(double seconds, After after, Rate rate = {}) {
    rate.run(seconds, [&](double dt) {
      update(dt);
      after();
    });
  }
  void run(double seconds) {
    run(seconds, [] {});
  }
};

}  // namespace gesso::test
