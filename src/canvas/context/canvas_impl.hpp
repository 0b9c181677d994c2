#pragma once

#include <gesso/sim/core/warning.hpp>

#include <map>
#include <tuple>

#include "canvas/context/canvas_access.hpp"
#include "canvas/context/compositor.hpp"
#include "canvas/context/device.hpp"
#include "canvas/context/recycler.hpp"
#include "canvas/context/sprite_recorder.hpp"
#include "canvas/path/path_builder.hpp"
#include "sim/core/hints.hpp"

namespace gesso {

inline constexpr std::size_t maxSavedStates = std::size_t{1} << 18;
inline constexpr std::size_t maxLayerDepth = 32;

/// What `beginLayer` leaves for `endLayer`.
struct OpenLayer {
  std::size_t firstCommand;
  std::size_t savedDepth;  ///< With the layer's own state.
  std::shared_ptr<const Filter> filter;
};

/// The canvas's public methods are spread over the canvas_*.cpp files by topic. Each tells the observer, checks its
/// arguments, and then either changes the state or hands a drawing to `draw`.
struct Canvas::Impl {
  Impl(int canvasWidth, int canvasHeight, const CanvasOptions& options);

  State state;
  /// In device pixels. Particles are a `beginPath`, an `arc` and a `fill` each, so a lone circle waits beside the path,
  /// and is added to it only if anything else wants it.
  Path builtPath;
  std::optional<WholeCircle> loneCircle;
  DisplayList list;
  CallObserver* observer = nullptr;
  bool dryRun = false;
  Color background{0, 0, 0, 0};

  int width;
  int height;
  std::shared_ptr<Surface> surface;  ///< Shared with snapshots until the next flush.
  Transform deviceScale;
  bool surfaceDrawn = false;
  std::uint64_t stampedVersion = 0;
  std::int64_t stampedArea = 0;
  raster::Renderer renderer;
  SpriteRecorder spriteRecorder;

  std::shared_ptr<DeviceTarget> target;  ///< The pixels, while they are on a device. Lists that paint with it share it.
  bool surfaceBehind = false;            ///< Whether the target has changed since it was read.
  bool pinned = false;                   ///< Whether it was put on its device, and did not move there by itself.
  bool isRead = false;                   ///< Whether anything but a device has wanted its pixels.
  bool changed = false;                  ///< Since a canvas on a device last drew it.
  bool pixelsLost = false;
  std::optional<std::int64_t> changedAt;  ///< In the frames of that device.
  const void* thread = thisThread();

  std::vector<OpenLayer> layers;
  std::size_t ignoredLayers = 0;  ///< Begun past the limit, and not yet ended.
  std::shared_ptr<const ShaderCall> postShader;
  MakeShadow makeShadow = nullptr;  ///< Set with a shadow's colour, so that a program with none links none.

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
  static bool acceptsParagraph(const char* method, const Rect& box, double lineHeight);
  /// Warns, and returns false.
  GESSO_NEVER_INLINE static bool refuse(const char* method, const char* reason);

  /// Runs `drawing` with the painters that the state calls for.
  template <typename Draw>
  void draw(Content content, const Draw& drawing) {
    if (!beginDrawing()) return;
    if (Compositor::needed(state)) [[unlikely]]
      return compositor().draw(Drawing(drawing), content);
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
  Compositor compositor();
  /// Whether the state lets sprites and discs join a run.
  bool takesRuns() const {
    return state.operation <= CompositeOperation::Lighter && !state.filter && !state.shader && !state.castsShadow() &&
           !state.clip.mask && canDraw();
  }
  std::uint32_t spriteManner() const {
    return (state.smoothing ? sprite_manner::smooth : 0) |
           (state.operation == CompositeOperation::Lighter ? sprite_manner::adds : 0);
  }
  /// What the drawing of a `Content::Image` paints with.
  PlacedImage recolored(const PlacedImage& placed) {
    return state.filter && state.filter->recolor ? state.filter->recolor(list, *state.filter, placed) : placed;
  }

  Box allPixels() const { return {0, 0, surface->width(), surface->height()}; }
  Path& path() {
    if (loneCircle) [[unlikely]]
      addLoneCircle();
    return builtPath;
  }
  void clearPath() {
    builtPath.clear();
    loneCircle.reset();
  }
  PathBuilder build() { return {path(), state.toDevice}; }
  StrokeStyle strokeStyle() const {
    return {state.lineWidth,
            state.cap,
            state.join,
            state.miterLimit,
            std::span(dashes).subspan(state.dashStart, state.dashCount),
            state.dashOffset};
  }

  /// Null while the CPU draws.
  Device* device() const { return target ? target->device() : nullptr; }
  bool mayMove() const { return !isRead && thread == thisThread(); }
  void sizeList() { list.setRoomy(target || !layers.empty()); }
  void moveTo(Device& to);
  void leaveDevice();
  /// The pixels of `source` as they are now, if both canvases are, or had better be, on one device. Otherwise null.
  std::shared_ptr<DeviceTarget> borrowTarget(Impl& source);
  /// Moves to a device if need be, and reports whatever keeps the shader from running.
  bool readyFor(const ShaderCall& call);

  GESSO_NEVER_INLINE void flush();
  /// Some commands of a list that is prepared.
  void render(std::span<const Command> commands);
  /// Both flush, and bring `surface` up to date. Only the first leaves the canvas free to move to a device later.
  void fetchForDrawing();
  void fetchPixels();
  /// An image that holds `part`, and its `place` in the canvas. Sharing all the pixels makes the next change copy them
  /// all, so parts are copied instead until that has cost as much.
  Image imageAround(const Rect& part, Box& place);
  Plane<Pixel> editSurface();
  void resetState();
  void setTransform(const Transform& transform);
  void arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise);
  void fillCurrentPath(FillRule rule);
  void fill(const PlacedPath& placed, FillRule rule);
  /// In device pixels. Returns false, having drawn nothing, if it needs the general `fill`. Unless it `mayMakeRoom`, it
  /// calls nothing, and so saves no registers.
  bool tryAddDisc(Vec2 center, double radius, Color color, bool mayMakeRoom);
  void fillRect(const Rect& rect);
  void stroke(const PlacedPath& placed);
  void clip(PathView devicePath, FillRule rule);
  void drawImage(const Image& image, const Rect& source, const Rect& destination);
  void paintImage(const Image* image, const std::shared_ptr<DeviceTarget>& held, Rect source, Rect destination);
  template <typename Sprites>
  void drawSprites(const Image& image, const Sprites& sprites);
  template <typename Sprites>
  std::size_t addToRun(const Image& image, Sprites sprites, std::size_t index, std::size_t end);
  void paintSprite(const Image& image, const SpriteInstance& sprite);
  bool tryAddBatch(const std::shared_ptr<const detail::SpriteBatchData>& data, Color tint);
  /// Returns whether it did.
  bool beginLayer(std::shared_ptr<const Filter> filter);
  /// Null for "none". Nothing, and a warning on behalf of `method`, if it is not valid.
  std::optional<std::shared_ptr<const Filter>> parseFilter(const char* method, std::string_view css);
  void drawText(std::string_view utf8, Vec2 at, double maxWidth, bool outlined);
  void noteSprite(const Image& image, const SpriteInstance& sprite, const Box& texels);

 private:
  /// The pixels of an open layer: on a device or in an image.
  struct Rendered {
    std::shared_ptr<DeviceTarget> target;
    Image image;
    Box box;
  };

  void addLoneCircle();
  void flushUnderLayers();
  Rendered renderApart(const Layer& layer);
  void drawOnCpu(std::span<const Command> commands, const PlacedPixels& pixels);
  void readTarget();
  void followUse(Device& user);

  /// Out of line and by value, so that callers keep their arguments in registers.
  template <typename... Arguments>
  GESSO_NEVER_INLINE GESSO_COLD void tell(std::string_view name, Arguments... arguments) const {
    const std::array<CallArgument, sizeof...(Arguments)> all{CallArgument(arguments)...};
    observer->onCall(name, all);
  }
};

}  // namespace gesso
