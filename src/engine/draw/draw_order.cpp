#include <gesso/engine/draw/draw_order.hpp>

#include <gesso/sim/core/warning.hpp>

#include "engine/maps/standing_tiles.hpp"
#include "engine/sprites/picture.hpp"
#include "sim/core/per_thread.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace gesso {
namespace {

/// Hands sprites to the canvas in runs that share an image.
class OrderedRun {
 public:
  explicit OrderedRun(Canvas& canvas) : canvas_(canvas) {}

  void add(const Image& image, const SpriteInstance& sprite, CompositeOperation blend) {
    if (count_ == sprites_.size() || (count_ > 0 && (image != *image_ || blend != blend_))) flush();
    image_ = &image;
    blend_ = blend;
    sprites_[count_++] = sprite;
  }

  void flush() {
    if (count_ == 0) return;
    const bool blends = blend_ != CompositeOperation::SourceOver;
    if (blends) {
      canvas_.save();
      canvas_.setGlobalCompositeOperation(blend_);
    }
    canvas_.drawSprites(*image_, {sprites_.data(), count_});
    if (blends) canvas_.restore();
    count_ = 0;
  }

 private:
  Canvas& canvas_;
  const Image* image_ = nullptr;
  CompositeOperation blend_ = CompositeOperation::SourceOver;
  std::array<SpriteInstance, 64> sprites_;
  std::size_t count_ = 0;
};

/// A NaN would leave the sort without an order, so it goes in front, as no y does.
double sortableY(std::optional<double> y) {
  return y && !std::isnan(*y) ? *y : std::numeric_limits<double>::infinity();
}

}  // namespace

struct DrawOrder::Lists {
  enum class Kind : std::uint8_t { Sprite, Call, MapLayer, Tile };

  /// A turn to be drawn. `index` is into the list for its kind.
  struct Turn {
    double y = 0;
    int layer = 0;
    Kind kind = Kind::Sprite;
    std::uint32_t index = 0;
    std::uint32_t sequence = 0;
  };
  struct PlacedSprite {
    sprites::PlacedPicture picture;
    Bounds bounds;
  };
  struct KeptCall {
    Call call;
    std::size_t offset;  ///< Into `captures`.
  };
  /// Its objects are found for each view, since they may be many and parallax moves them.
  struct ObjectLayer {
    TileMap map;
    const MapLayer* layer;
    std::optional<double> y;
    decltype(&maps::gatherObjects) gather;  ///< So that a game with no map links none of that.
  };

  std::vector<Turn> added;
  std::vector<PlacedSprite> sprites;
  std::vector<KeptCall> calls;
  std::vector<std::byte> captures;
  std::vector<ObjectLayer> objectLayers;
  // Of the view being drawn.
  std::vector<maps::StandingTile> tiles;
  std::vector<Turn> shown;

  /// Those of earlier orders on this thread, emptied and kept for their memory.
  static std::vector<std::unique_ptr<Lists>>& spares() {
    thread_local PerThread<std::vector<std::unique_ptr<Lists>>> lists;
    return lists.get();
  }

  void add(const DrawDepth& depth, Kind kind, std::size_t index) {
    added.push_back({sortableY(depth.y), depth.layer, kind, static_cast<std::uint32_t>(index)});
  }

  void add(const DrawDepth& depth, const sprites::PlacedPicture& picture) {
    if (!picture.image) return;
    add(depth, Kind::Sprite, sprites.size());
    const SpriteInstance& instance = picture.instance;
    sprites.push_back({picture, Bounds::between({}, instance.source.size()).mapped(instance.transform)});
  }

  void addWithFlash(const DrawDepth& depth, const sprites::PlacedPicture& picture) {
    add(depth, picture);
    add(depth, picture.cover());
  }

  void show(Turn turn) {
    turn.sequence = static_cast<std::uint32_t>(shown.size());
    shown.push_back(turn);
  }

  void gather(Canvas& canvas, const MapDrawOptions& options) {
    tiles.clear();
    shown.clear();
    const Bounds view = Bounds::of(options.view.value_or(Rect{}));
    for (const Turn& turn : added) {
      if (turn.kind == Kind::MapLayer) {
        const ObjectLayer& objects = objectLayers[turn.index];
        auto index = static_cast<std::uint32_t>(tiles.size());
        objects.gather(canvas, objects.map, *objects.layer, options, tiles);
        for (; index < tiles.size(); ++index)
          show({sortableY(objects.y.value_or(tiles[index].foot)), turn.layer, Kind::Tile, index});
      } else if (turn.kind == Kind::Call || !options.view || sprites[turn.index].bounds.touches(view)) {
        show(turn);
      }
    }
  }
};

DrawOrder::DrawOrder(const Frame& frame) : frame_(frame) {
  auto& spares = Lists::spares();
  if (spares.empty()) spares.push_back(std::make_unique<Lists>());
  lists_ = std::move(spares.back());
  spares.pop_back();
}

DrawOrder::~DrawOrder() {
  lists_->added.clear();
  lists_->sprites.clear();
  lists_->calls.clear();
  lists_->captures.clear();
  lists_->objectLayers.clear();
  Lists::spares().push_back(std::move(lists_));
}

/// Its turn is left out, so that a thing which spins keeps its place.
double DrawOrder::footOfObject(const Object& object) const {
  return object.at(frame_).y + std::abs(object.size.y * object.scale) / 2;
}

std::optional<double> DrawOrder::reportNoFoot() {
  warnOnce("DrawOrder: a thing with no bounds() was added with no y, so it is in front of its layer");
  return std::nullopt;
}

void DrawOrder::addSprite(const Sprite& sprite, const DrawDepth& depth) {
  lists_->addWithFlash(depth, sprites::place(sprite, frame_));
}

void DrawOrder::add(const SpriteSheet& sheet, int frame, Vec2 position, const SheetLook& look, const DrawDepth& depth) {
  const DrawDepth placed{depth.layer, depth.y.value_or(position.y)};
  lists_->addWithFlash(placed, sprites::place(sheet, frame, position, look));
}

void DrawOrder::addCall(const DrawDepth& depth, const void* kept, std::size_t size, Call call) {
  lists_->add(depth, Lists::Kind::Call, lists_->calls.size());
  lists_->calls.push_back({call, lists_->captures.size()});
  const auto* const bytes = static_cast<const std::byte*>(kept);
  lists_->captures.insert(lists_->captures.end(), bytes, bytes + size);
}

void DrawOrder::add(const TileMap& map, const MapLayer& layer, const DrawDepth& depth) {
  if (layer.kind != MapLayerKind::Objects) {
    // A layer that the map lacks has no name, and has been reported.
    if (!layer.name.empty()) warnOnce("DrawOrder: \"" + layer.name + "\" is no object layer; use TileMap::drawLayer");
    return;
  }
  lists_->add(depth, Lists::Kind::MapLayer, lists_->objectLayers.size());
  lists_->objectLayers.push_back({map, &layer, depth.y, maps::gatherObjects});
}

void DrawOrder::draw(Canvas& canvas, const std::optional<Rect>& view) {
  Lists& lists = *lists_;
  lists.gather(canvas, {.time = frame_.time, .view = view});
  // The sequence makes it stable, without the buffer that std::stable_sort would allocate.
  std::ranges::sort(lists.shown, [](const Lists::Turn& a, const Lists::Turn& b) {
    return std::tie(a.layer, a.y, a.sequence) < std::tie(b.layer, b.y, b.sequence);
  });

  OrderedRun run(canvas);
  for (const Lists::Turn& turn : lists.shown) {
    if (turn.kind == Lists::Kind::Sprite) {
      const sprites::PlacedPicture& picture = lists.sprites[turn.index].picture;
      run.add(*picture.image, picture.instance, CompositeOperation::SourceOver);
    } else if (turn.kind == Lists::Kind::Tile) {
      const maps::StandingTile& tile = lists.tiles[turn.index];
      run.add(*tile.image, tile.sprite, tile.blend);
    } else {
      run.flush();
      const Lists::KeptCall kept = lists.calls[turn.index];
      kept.call(&lists.captures[kept.offset], canvas, frame_);
    }
  }
  run.flush();
}

}  // namespace gesso
