#pragma once

#include <gesso/engine/audio/synth.hpp>
#include <gesso/engine/testing/harness.hpp>

namespace gesso::test {

/// A small game that uses all that can enter through `Step`. Its red square moves at 120 pixels a second.
struct Walker {
  Vec2 position{20, 20};
  Vec2 previous = position;
  Vec2 pointer;
  Vec2 size;
  int jumps = 0;
  int best = 0;
  double luck = 0;
  std::string typed;
  GESSO_FIELDS(position, previous, pointer, size, jumps, best, luck, typed)

  static RunOptions options() {
    return {.title = "Walker", .size = {320, 180}, .actions = {{"jump", {Key::Space, Key::PadA}}}};
  }
  static const Sound& beep() {
    static const Sound sound = synthesize({.wave = Waveform::Sine, .frequency = 1000, .duration = 0.5, .sustain = 1});
    return sound;
  }

  void start(Step& step) {
    const Result<int> saved = step.load<int>("best");
    best = saved ? *saved : -1;
  }

  void update(Step& step) {
    const Input& input = step.input();
    previous = std::exchange(position, position + input.movement() * (120 * step.dt()));
    pointer = input.pointer();
    size = step.size();
    luck = step.random().unit();
    jumps += input.presses("jump");
    if (input.pressed("jump")) step.audio().play(beep());
    if (input.pressed("jump") && jumps > best) step.save("best", best = jumps);
    if (input.down(Key::Tab)) step.captureText();
    typed += input.text();
    if (input.pressed(Key::KeyQ)) step.quit();
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const Vec2 at = lerp(previous, position, frame.alpha);
    canvas.setFillStyle("red");
    canvas.fillRect(at.x, at.y, 10, 10);
  }
};

}  // namespace gesso::test
