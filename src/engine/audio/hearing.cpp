#include "engine/audio/hearing.hpp"

#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/audio_access.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

using detail::SoundListener;

/// At the screen's edge. A sound in one ear alone is tiring on headphones.
constexpr double widestPan = 0.75;

/// In the middle both sides are at full level; the far side falls along a quarter cosine.
std::array<double, 2> panned(double pan) {
  const auto side = [](double away) { return away >= 1 ? 0 : math::cos(clamp(away, 0, 1) * pi / 2); };
  return {side(pan), side(-pan)};
}

/// From the middle of the listener's view to where `place` is drawn, in screen pixels.
Vec2 offsetOnScreen(Vec2 place, const SoundListener& listener) {
  const Vec2 away = place - listener.center;
  return Vec2{dot(away, listener.right), cross(listener.right, away)} * listener.zoom;
}

double gainAt(Vec2 offset, std::optional<double> range, const SoundListener& listener) {
  const Vec2 half = listener.view.size() / 2;
  const Vec2 outside{std::max(0.0, std::abs(offset.x) - half.x), std::max(0.0, std::abs(offset.y) - half.y)};
  const double faded = range ? length(offset) / (*range * listener.zoom) : length(outside) / half.x;
  const double left = clamp(1 - faded, 0, 1);
  return left * left;
}

}  // namespace

std::array<double, 2> sideGains(const PlayOptions& options, const detail::Soundscape& soundscape) {
  if (!options.place) return panned(options.pan);
  const SoundListener screen{.view = {0, 0, soundscape.screen.x, soundscape.screen.y}, .center = soundscape.screen / 2};
  std::span<const SoundListener> listeners = soundscape.listeners;
  if (listeners.empty()) listeners = {&screen, 1};

  // The views of a split screen share the space between the speakers as they share the screen.
  double left = listeners[0].view.x;
  double right = left;
  for (const SoundListener& listener : listeners) {
    left = std::min(left, listener.view.x);
    right = std::max(right, listener.view.right());
  }

  // A sum would double a sound that two players see, and the nearest listener alone would make it leap across.
  std::array<double, 2> loudest{};
  for (const SoundListener& listener : listeners) {
    const Vec2 offset = offsetOnScreen(*options.place, listener);
    const double gain = gainAt(offset, options.range, listener);
    if (gain == 0) continue;
    const double x = clamp(listener.view.center().x + offset.x, listener.view.x, listener.view.right());
    const std::array<double, 2> sides = panned(options.pan + lerp(-widestPan, widestPan, inverseLerp(left, right, x)));
    for (const int side : {0, 1}) loudest[side] = std::max(loudest[side], gain * sides[side]);
  }
  return loudest;
}

void Audio::hearFrom(const Camera& camera, std::optional<int> player) {
  std::vector<SoundListener>& listeners = soundscape_.listeners;
  if (!std::exchange(soundscape_.listenersAreFresh, true)) listeners.clear();
  if (listeners.size() == maxListeners) return warnOnce("hearFrom: a step may have up to 16 cameras to hear from");
  listeners.push_back({.view = camera.viewport().value_or(Rect{0, 0, camera.size().x, camera.size().y}),
                       .center = camera.center(),
                       .right = fromPolar(camera.rotation()),
                       .zoom = camera.zoom(),
                       .player = player});
}

}  // namespace gesso
