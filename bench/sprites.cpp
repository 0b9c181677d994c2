// Moving sprites on the GPU: gesso's bulk call against SDL's renderer, on the same OpenGL ES driver.
// It needs no display. Exits with 1 if gesso is the slower at any count.

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <cstdio>
#include <functional>

#include "app/sdl/window.hpp"
#include "canvas/context/canvas_access.hpp"
#include "system/process.hpp"

namespace gesso::bench {
namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr int spriteSide = 16;
constexpr int sheetCells = 8;

using desktop::SdlPointer;

ImageData makeSheet() {
  Canvas canvas(spriteSide * sheetCells, spriteSide);
  for (int cell = 0; cell < sheetCells; ++cell) {
    canvas.setFillStyle(Color::hsl(360.0 * cell / sheetCells, 0.8, 0.6));
    canvas.beginPath();
    canvas.arc((cell + 0.5) * spriteSide, spriteSide / 2.0, spriteSide / 2.0 - 1, 0, tau);
    canvas.fill();
  }
  return canvas.toImage().toImageData();
}

class Swarm {
 public:
  explicit Swarm(int count) : movers_(count) {
    Random random(1);
    for (auto& [position, velocity] : movers_) {
      position = random.inside(field);
      velocity = random.inside({-3, -3, 6, 6});
    }
  }

  /// Moves every sprite, and calls `place(cell's left edge, position)`.
  template <typename Place>
  void move(const Place& place) {
    int index = 0;
    for (auto& [position, velocity] : movers_) {
      if (!field.contains(position + velocity)) velocity = -velocity;
      place(index++ % sheetCells * spriteSide, position += velocity);
    }
  }

 private:
  static constexpr Rect field{0, 0, width - spriteSide, height - spriteSide};
  std::vector<std::pair<Vec2, Vec2>> movers_;
};

/// The least wall-clock time of a frame that the GPU has finished.
double frameMilliseconds(const std::function<void()>& drawFrame) {
  const auto finish = reinterpret_cast<decltype(&glFinish)>(SDL_GL_GetProcAddress("glFinish"));
  double best = 1e9;
  const double end = os::monotonicSeconds() + 0.5;
  for (int frame = 0; frame < 2 || os::monotonicSeconds() < end; ++frame) {
    const double start = os::monotonicSeconds();
    drawFrame();
    finish();
    best = std::min(best, os::monotonicSeconds() - start);
  }
  return 1000 * best;
}

Result<double> timeGesso(int count, std::string& driver) {
  CommandLine line;
  line.renderer = RendererChoice::Gpu;
  const Result<desktop::Window> window = desktop::Window::open({.size = {width, height}}, line);
  if (!window) return window.error();
  driver = window->gpu()->name();
  Canvas canvas(width, height);
  CanvasAccess::useDevice(canvas, window->gpu().get());
  const Image sheet(makeSheet());
  Swarm swarm(count);
  std::vector<SpriteInstance> sprites;
  const double time = frameMilliseconds([&] {
    sprites.clear();
    swarm.move([&](double left, Vec2 at) {
      sprites.push_back({{left, 0, spriteSide, spriteSide}, Transform::translation(at)});
    });
    canvas.fillRect(0, 0, width, height);
    canvas.drawSprites(sheet, sprites);
    window->gpu()->present(canvas, nullptr, {0, 0, width, height}, height);
  });
  return window->gpu()->failed() ? Result<double>(Error{"the GPU failed"}) : time;
}

Result<double> timeSdl(int count) {
  SDL_GL_ResetAttributes();
  const SdlPointer<SDL_Window> window(SDL_CreateWindow("SDL", 0, 0, width, height, SDL_WINDOW_OPENGL));
  const SdlPointer<SDL_Renderer> renderer(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_ACCELERATED));
  if (!renderer) return Error{SDL_GetError()};
  const ImageData pixels = makeSheet();
  const SdlPointer<SDL_Texture> sheet(SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGBA32,
                                                        SDL_TEXTUREACCESS_STATIC, pixels.width(), pixels.height()));
  SDL_UpdateTexture(sheet.get(), nullptr, pixels.data().data(), 4 * pixels.width());
  SDL_SetTextureBlendMode(sheet.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(sheet.get(), SDL_ScaleModeLinear);
  Swarm swarm(count);
  return frameMilliseconds([&] {
    SDL_RenderClear(renderer.get());
    swarm.move([&](int left, Vec2 at) {
      const SDL_Rect from{left, 0, spriteSide, spriteSide};
      const SDL_FRect to{static_cast<float>(at.x), static_cast<float>(at.y), spriteSide, spriteSide};
      SDL_RenderCopyF(renderer.get(), sheet.get(), &from, &to);
    });
    SDL_RenderFlush(renderer.get());
  });
}

int compare() {
  bool met = true;
  std::string driver;
  std::printf("%10s%12s%12s%16s\n", "sprites", "gesso ms", "SDL ms", "SDL / gesso");
  for (const int count : {10'000, 100'000, 1'000'000}) {
    double ours = 1e9;
    double theirs = 1e9;
    // They take turns, so that a busy moment hits both alike.
    for (int turn = 0; turn < 3; ++turn) {
      const Result<double> first = timeGesso(count, driver);
      const Result<double> second = timeSdl(count);
      if (!first || !second) return std::fprintf(stderr, "%s\n", (first ? second : first).error().message.c_str()), 1;
      ours = std::min(ours, *first);
      theirs = std::min(theirs, *second);
    }
    std::printf("%10d%12.1f%12.1f%16.2f\n", count, ours, theirs, theirs / ours);
    met = met && ours <= theirs;
  }
  std::printf("on %s\n", driver.c_str());
  return met ? 0 : 1;
}

}  // namespace
}  // namespace gesso::bench

int main() {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");  // Naming a driver would otherwise turn it off.
  if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return std::fprintf(stderr, "%s\n", SDL_GetError()), 1;
  const int status = gesso::bench::compare();
  SDL_Quit();
  return status;
}
