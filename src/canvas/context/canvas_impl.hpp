#pragma once

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/core/warning.hpp>

#include <map>
#include <tuple>

#include "canvas/context/canvas_access.hpp"
#include "canvas/context/compositor.hpp"
#include "canvas/context/device.hpp"
#include "canvas/context/recycler.hpp"
#include "canvas/path/path_builder.hpp"

namespace gesso {

/// The canvas's public methods are spread over the canvas_*.cpp files by topic. Each tells the observer, checks its
/// arguments, and then either changes the state or hands a drawing to `draw`.
struct Canvas::Impl {
  Impl(int canvasWidth, int canvasHeight, const CanvasOptions& options);

  State state;
  Path path;  ///< In device pixels.
  DisplayList list;
  CallObserver* observer = nullptr;
  bool dryRun = false;
  Color background{0, 0, 0, 0};

  int width;
  int height;
  std::shared_ptr<Surface> surface;  ///< Shared with snapshots until the next flush.
  Transform deviceScale;
  std::shared_ptr<Device> device;        ///< Null for the CPU.
  std::unique_ptr<DeviceTarget> target;  ///< The pixels, while there is a device.
  bool surfaceDrawn = false;
  std::uint64_t stampedVersion = 0;
  std::int64_t stampedArea = 0;
  bool surfaceBehind = false;  ///< Whether the target has changed since it was read.
  raster::Renderer renderer;
  DisplayList layerList;

  std::vector<State> saved;
  std::size_t unsavedDepth = 0;  ///< Saves past the limit that have not been restored.
  std::vector<double> dashes;
  Path scratchPath;
  Recycler<ClipMask, 32> clipMasks;
  std::shared_ptr<const Filter> lastFilter;
  /// For observers: sprites cut out and tinted, by the sheet, the source rectangle and the tint.
  std::map<std::tuple<const void*, int, int, int, int, std::uint32_t>, std::pair<Image, Image>> cutSprites;

  template <typename... Arguments>
  void note(std::string_view name, const Arguments&... arguments) const {
    if (observer) [[unlikely]]
      tell<Arguments...>(name, arguments...);
  }

  /// Warns, on behalf of `method`, unless all the numbers are finite.
  template <typename... Numbers>
  static bool accepts(const char* method, Numbers... numbers) {
    return allFinite(numbers...) || refuse(method, "an argument is not finite");
  }
  /// Warns, and returns false.
  static bool refuse(const char* method, const char* reason);

  /// Runs `drawing` with the painters that the state calls for. `paint` is given if it draws shapes with only that.
  template <typename Draw>
  void draw(const Paint* paint, const Draw& drawing) {
    if (!beginDrawing()) return;
    if (Compositor::needed(state)) [[unlikely]] {
      return Compositor(list, layerList, renderer, state, deviceScale.a)
          .draw(Drawing(drawing), paint && !std::holds_alternative<CanvasPattern>(*paint));
    }
    Painter painter(list, state, state.clip, state.operation);
    drawing(painter);
  }

  /// Makes room in the list. Returns whether anything can be drawn.
  bool beginDrawing() {
    if (list.full()) [[unlikely]]
      flush();
    return canDraw();
  }
  bool canDraw() const { return state.invertible && !dryRun && !state.clip.box.empty(); }

  Box allPixels() const { return {0, 0, surface->width(), surface->height()}; }
  PathBuilder build() { return {path, state.toDevice}; }
  StrokeStyle strokeStyle() const {
    return {state.lineWidth,
            state.cap,
            state.join,
            state.miterLimit,
            std::span(dashes).subspan(state.dashStart, state.dashCount),
            state.dashOffset};
  }

  void flush();
  /// Flushes, and brings `surface` up to date.
  void fetchPixels();
  /// An image that holds `part`, and its `place` in the canvas. Sharing all the pixels makes the next change copy them
  /// all, so parts are copied instead until that has cost as much.
  Image imageAround(const Rect& part, Box& place);
  Plane<Pixel> editSurface();
  void readTarget();
  void leaveDevice();
  void resetState();
  void setTransform(const Transform& transform);
  void fill(const PlacedPath& placed, FillRule rule);
  /// In device pixels. Returns false, having drawn nothing, if it needs the general `fill`.
  bool tryFillCircle(Vec2 center, double radius, Color color);
  void stroke(const PlacedPath& placed);
  void clip(PathView devicePath, FillRule rule);
  void drawImage(const Image& image, Rect source, Rect destination);
  void drawText(std::string_view utf8, Vec2 at, double maxWidth, bool outlined);
  void noteSprite(const Image& image, const SpriteInstance& sprite, const Box& texels);

 private:
  /// Out of line and by value, so that callers keep their arguments in registers.
  template <typename... Arguments>
  GESSO_NEVER_INLINE GESSO_COLD void tell(std::string_view name, Arguments... arguments) const {
    const std::array<CallArgument, sizeof...(Arguments)> all{CallArgument(arguments)...};
    observer->onCall(name, all);
  }
};

}  // namespace gesso
