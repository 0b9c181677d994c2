#pragma once

#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/sprites/sprite.hpp>

#include <cstring>
#include <memory>
#include <new>
#include <optional>

namespace gesso {

class MapLayer;
class TileMap;

/// Where something comes in a `DrawOrder`.
struct DrawDepth {
  int layer = 0;              ///< A higher layer is in front, whatever the y.
  std::optional<double> y{};  ///< Within a layer, a greater y is in front. By default it is the thing's bottom edge.
};

/// Draws things from back to front: by layer, then by y, then in the order they were added. Make one in `draw`. It
/// borrows what it is given, and reuses the memory of the one before it.
///
///     DrawOrder order(frame);
///     order.add(map, map.layer("trees"));
///     order.add(enemies);
///     order.add(bats, {.layer = 1});
///     order.draw(canvas);
class DrawOrder {
 public:
  /// Things are placed, sorted and animated as they are at `frame`.
  explicit DrawOrder(const Frame& frame = {});
  DrawOrder(const DrawOrder&) = delete;
  DrawOrder& operator=(const DrawOrder&) = delete;
  ~DrawOrder();

  /// Anything that `drawObjects` draws, or a list, pool or vector of such things. A type with no `bounds()` needs a y.
  template <typename Thing>
  void add(const Thing& thing, const DrawDepth& depth = {}) {
    if constexpr (requires { thing.begin() != thing.end(); }) {
      for (const auto& each : thing) add(each, depth);
    } else {
      detail::visitHeld(thing, [this, &depth](const auto& held) { this->addHeld(held, depth); });
    }
  }
  /// A temporary would be gone before it was drawn.
  template <typename Thing>
  void add(const Thing&& thing, const DrawDepth& depth = {}) = delete;

  /// The tile objects of one of a map's object layers, each at its own y.
  void add(const TileMap& map, const MapLayer& layer, const DrawDepth& depth = {});

  /// A frame of a sheet, as `SpriteSheet::draw` shows it, for things that are no `Sprite`. Its y is that of `position`.
  void add(const SpriteSheet& sheet, int frame, Vec2 position, const SheetLook& look = {}, const DrawDepth& depth = {});

  /// Has `draw` call a copy of `paint()` in its turn, and restore the drawing state after it. With no y, it is in front
  /// of the rest of its layer. Capture a loop's counter by value.
  template <typename Painter>
  void add(const DrawDepth& depth, const Painter& paint)
    requires std::is_invocable_v<const Painter&>
  {
    static_assert(std::is_trivially_copy_constructible_v<Painter> && std::is_trivially_destructible_v<Painter>,
                  "gesso: a DrawOrder keeps only plain captures, so capture strings and containers by reference");
    addCall(depth, &paint, sizeof paint, [](const void* kept, Canvas& canvas, const Frame& /*frame*/) {
      alignas(Painter) std::byte copy[sizeof(Painter)];
      std::memcpy(copy, kept, sizeof copy);
      canvas.save();
      (*std::launder(reinterpret_cast<const Painter*>(copy)))();
      canvas.restore();
    });
  }

  /// Draws it all under the canvas's transform, and may be called again for each view of a split screen. Given the part
  /// of the world that shows, as by `Camera::visibleArea`, it neither sorts nor draws sprites and tiles outside that.
  void draw(Canvas& canvas, const std::optional<Rect>& view = {});

 private:
  using Call = void (*)(const void* kept, Canvas& canvas, const Frame& frame);

  template <typename Held>
  void addHeld(const Held& thing, DrawDepth depth) {
    if constexpr (requires { thing.alive; }) {
      if (!thing.alive) return;
    }
    if (!depth.y) depth.y = footOf(thing);
    if constexpr (requires { requires std::is_same_v<decltype(&Held::draw), decltype(&Sprite::draw)>; }) {
      addSprite(thing, depth);
    } else {
      const void* const address = &thing;
      addCall(depth, static_cast<const void*>(&address), sizeof address,
              [](const void* kept, Canvas& canvas, const Frame& frame) {
                const void* held = nullptr;
                std::memcpy(static_cast<void*>(&held), kept, sizeof held);
                detail::drawHeld(canvas, *static_cast<const Held*>(held), frame);
              });
    }
  }

  template <typename Held>
  std::optional<double> footOf(const Held& thing) const {
    if constexpr (std::is_convertible_v<const Held*, const Object*>) {
      return footOfObject(thing);
    } else if constexpr (requires { thing.bounds().bottom() + thing.at(frame_).y - thing.position.y; }) {
      return thing.bounds().bottom() + (thing.at(frame_).y - thing.position.y);
    } else if constexpr (requires { thing.bounds().bottom(); }) {
      return thing.bounds().bottom();
    } else {
      return reportNoFoot();
    }
  }

  double footOfObject(const Object& object) const;
  static std::optional<double> reportNoFoot();
  void addSprite(const Sprite& sprite, const DrawDepth& depth);
  void addCall(const DrawDepth& depth, const void* kept, std::size_t size, Call call);

  struct Lists;
  Frame frame_;
  std::unique_ptr<Lists> lists_;
};

}  // namespace gesso
