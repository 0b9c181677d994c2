// What a million sprites cost the CPU outside GL, against a bare loop that moves them and packs three floats each.
// It needs no display. Exits with 1 if `drawSprites` of compact sprites takes over twice as long as that loop.

#include <gesso/sim/math/random.hpp>

#include <cstdio>
#include <functional>

#include "app/sdl/headless_gpu.hpp"
#include "canvas/context/canvas_access.hpp"
#include "system/process.hpp"

namespace gesso::bench {
namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr int side = 16;
constexpr int cells = 8;
constexpr std::size_t count = 1'000'000;

struct Mover {
  Vec2 at;
  Vec2 velocity;
};

void moveAndPack(std::span<Mover> movers, std::span<std::array<float, 3>> packed) {
  for (std::size_t i = 0; i < movers.size(); ++i) {
    auto& [at, velocity] = movers[i];
    if (at.x + velocity.x < 0 || at.x + velocity.x > width - side) velocity.x = -velocity.x;
    if (at.y + velocity.y < 0 || at.y + velocity.y > height - side) velocity.y = -velocity.y;
    at += velocity;
    packed[i] = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(i % cells)};
  }
}

int compare() {
  const Result<std::shared_ptr<Device>> opened = desktop::openHeadlessGpu({.timed = true});
  if (!opened) {
    std::fprintf(stderr, "%s\n", opened.error().message.c_str());
    return 1;
  }
  Device& device = **opened;
  Canvas canvas(width, height);
  CanvasAccess::useDevice(canvas, &device);
  const Image sheet{ImageData(side * cells, side)};
  Random random(1);
  std::vector<Mover> movers;
  std::vector<SpriteInstance> sprites;
  std::vector<CompactSprite> compact;
  std::vector<Rect> frames;
  for (int cell = 0; cell < cells; ++cell) frames.push_back({1.0 * cell * side, 0, side, side});
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 at = random.inside({0, 0, width - side, height - side});
    movers.push_back({at, random.inside({-3, -3, 6, 6})});
    sprites.push_back({frames[i % cells], Transform::translation(at)});
    compact.push_back({static_cast<float>(at.x), static_cast<float>(at.y), static_cast<std::uint32_t>(i % cells)});
  }
  std::vector<std::array<float, 3>> packed(count);
  const SpriteBatch batch(sheet, sprites);

  struct Way {
    const char* name;
    std::function<void()> frame;
    double nanoseconds = 1e9;
  };
  std::array ways{Way{"the bare loop", [&] { moveAndPack(movers, packed); }},
                  Way{"CompactSprite", [&] { canvas.drawSprites(sheet, frames, compact); }},
                  Way{"SpriteInstance", [&] { canvas.drawSprites(sheet, sprites); }},
                  Way{"drawImage",
                      [&] {
                        std::size_t i = 0;
                        for (const Mover& mover : movers)
                          canvas.drawImage(sheet, static_cast<double>(i++ % cells * side), 0, side, side, mover.at.x,
                                           mover.at.y, side, side);
                      }},
                  Way{"SpriteBatch", [&] { canvas.drawSprites(batch); }}};
  const auto outsideGl = [&] { return os::processorSeconds() - device.counts().driverSeconds; };
  // They take turns, so that a busy moment hits all alike.
  for (int turn = 0; turn < 3; ++turn) {
    for (Way& way : ways) {
      const double start = outsideGl();
      way.frame();
      canvas.flush();
      way.nanoseconds = std::min(way.nanoseconds, 1e9 * (outsideGl() - start) / count);
    }
  }
  std::printf("%-16s%14s%18s\n", "", "ns a sprite", "times the loop");
  for (const Way& way : ways)
    std::printf("%-16s%14.2f%18.2f\n", way.name, way.nanoseconds, way.nanoseconds / ways[0].nanoseconds);
  std::printf("on %s\n", std::string(device.name()).c_str());
  return ways[1].nanoseconds <= 2 * ways[0].nanoseconds && !device.failed() ? 0 : 1;
}

}  // namespace
}  // namespace gesso::bench

int main() { return gesso::bench::compare(); }
