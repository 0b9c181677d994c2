// A night garden of singing stones. Each has a place in the world and is heard from the camera, so walking among them
// mixes the music. Its ripples are drawn from its voice's position. In the pond, all is muffled.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr Vec2 pond{330, 210};
constexpr double pondRadius = 150;
constexpr double phrase = 3;  // Seconds from one chime of a stone to its next.
constexpr double earshot = 620;

struct Stone {
  Vec2 place{};
  Color color{};
  Voice voice{};
  double sung = 0;  // The part of its phrase that has been heard.
};

struct Garden {
  std::vector<Stone> stones{};
  Camera camera{};
  Vec2 firefly{};

  void start(Step& step) {
    std::vector<Sound> chimes;
    for (const double note : {57, 60, 62, 64, 67, 69, 72}) {
      const double hertz = noteFrequency(note);
      chimes.push_back(synthesize(
          {.wave = Waveform::Triangle, .frequency = hertz, .duration = phrase, .sustain = 0, .chord = {7, 12}}));
    }
    for (int i = 0; i < 21; ++i) {
      const Vec2 place = fromPolar(2.4 * i + 1.7, 135 * math::sqrt(i + 0.7));  // A sunflower's spiral.
      if (distance(place, pond) < pondRadius) continue;
      const PlayOptions options{.loop = true, .offset = i * phrase * 3 / 8, .place = place, .range = earshot};
      stones.push_back({place, Color::hsl(170 + 30 * (i % 7), 0.9, 0.66), step.audio().play(chimes[i % 7], options)});
    }
    step.audio().setReverb(SoundGroup::Effects, {.volume = 0.6, .decay = 3});
    camera.teleport(firefly);
  }

  void update(Step& step) {
    Audio& audio = step.audio();
    firefly += step.input().movement() * (240 * step.dt());
    camera.follow(firefly, step.dt());
    audio.hearFrom(camera);
    audio.setLowPass(SoundGroup::Effects, distance(firefly, pond) < pondRadius ? 350 : 20000);
    if (step.input().pressed(Key::Space)) audio.pause(SoundGroup::Effects);
    if (!step.input().down(Key::Space)) audio.resume(SoundGroup::Effects);
    for (Stone& stone : stones) stone.sung = audio.position(stone.voice) / phrase;
  }

  void drawStone(Canvas& canvas, const Stone& stone) const {
    const double near = clamp(1.15 - distance(stone.place, firefly) / earshot, 0.1, 1);
    const double ringing = (1 - stone.sung) * (1 - stone.sung);
    for (const double ring : {1.0, 0.72, 0.48}) {
      const Color color = stone.color.withAlpha(near * ringing * ring);
      strokeCircle(canvas, stone.place, 16 + 190 * ring * math::sqrt(stone.sung), color, 1 + 3 * ringing);
    }
    drawGlow(canvas, stone.place, 60 + 90 * ringing, stone.color.withAlpha(near * (0.25 + 0.6 * ringing)));
    fillCircle(canvas, stone.place, 17, Color("#141a33"));
    strokeCircle(canvas, stone.place, 17, stone.color.withAlpha(near), 2);
    fillCircle(canvas, stone.place, 4 + 9 * ringing, lerp(stone.color, Color("white"), ringing * near));
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawThrough(canvas, camera, frame, [&] {
      for (int i = 0; i < 1600; ++i) fillCircle(canvas, fromPolar(2.4 * i, 24 * math::sqrt(i)), 1.3, Color("#27305a"));
      for (const double depth : {1.0, 0.8, 0.55}) fillCircle(canvas, pond, depth * pondRadius, Color("#1d6fd133"));
      strokeCircle(canvas, pond, pondRadius, Color("#5cb8ff80"), 2);
      for (const Stone& stone : stones) drawStone(canvas, stone);
      drawGlow(canvas, firefly, 70, Color("#ffd166"));
      fillCircle(canvas, firefly, 6, Color("#fffbe8"));
    });
    drawHints(canvas, {{"Arrows", "fly among the stones, or into the pond"}, {"Space", "hold the music"}});
  }
};

int main(int argc, char** argv) { return run<Garden>(argc, argv, {.title = "Sound", .background = "#090c1d"}); }
