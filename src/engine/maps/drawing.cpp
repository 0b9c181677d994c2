#include "canvas/context/canvas_access.hpp"
#include "engine/maps/map_data.hpp"
#include "engine/maps/standing_tiles.hpp"
#include "sim/core/per_thread.hpp"

namespace gesso {
namespace {

using namespace maps;

/// As in Tiled, a frame still shows at the moment that it ends, and one of no duration stops the animation.
const TileInfo& shownAt(const MapData& map, const TileInfo& tile, double seconds) {
  if (tile.animation.empty()) return tile;
  double time = std::isfinite(seconds) ? std::max(0.0, seconds - 1e-7) : 0;
  for (int pass = 0; pass < 2; ++pass) {
    double end = 0;
    for (const TileFrame& frame : tile.animation) {
      end += frame.duration;
      if (time < end || frame.duration == 0) return map.info(frame.id);
    }
    time = std::fmod(time, end);
  }
  return tile;
}

/// The frame of a tile that shows, stretched over the tile's own place. Null if it has no image.
const Image* frameOf(const MapData& map, int id, double time, SpriteInstance& sprite) {
  const TileInfo& tile = map.info(id);
  const TileInfo& shown = shownAt(map, tile, time);
  if (shown.image.empty()) return nullptr;
  sprite.source = shown.source;
  if (shown.source.size() != tile.source.size()) {
    const Vec2 stretch{tile.source.width / shown.source.width, tile.source.height / shown.source.height};
    sprite.transform = sprite.transform * Transform::scaling(stretch);
  }
  return &shown.image;
}

/// Hands tiles to the canvas in runs that share an image.
class TileBatch {
 public:
  TileBatch(Canvas& canvas, const MapData& map, double time) : canvas_(canvas), map_(map), time_(time) {}
  ~TileBatch() { flush(); }
  TileBatch(const TileBatch&) = delete;
  TileBatch& operator=(const TileBatch&) = delete;

  void add(int id, const Transform& placement, Color tint) {
    SpriteInstance sprite{{}, placement, tint};
    const Image* const image = frameOf(map_, id, time_, sprite);
    if (!image) return;
    if (count_ == sprites_.size() || (count_ > 0 && *image != *image_)) flush();
    image_ = image;
    sprites_[count_++] = sprite;
  }

 private:
  void flush() {
    if (count_ > 0) canvas_.drawSprites(*image_, {sprites_.data(), std::exchange(count_, 0)});
  }

  Canvas& canvas_;
  const MapData& map_;
  double time_;
  const Image* image_ = nullptr;
  std::array<SpriteInstance, 32> sprites_;
  std::size_t count_ = 0;
};

/// Keeps the background from showing between the tiles of an orthogonal layer. The canvas gives an upright image of at
/// least a pixel hard edges, so those abut; any other has soft edges, two of which never add up to full coverage.
class SeamGuard {
 public:
  SeamGuard(const Transform& toDevice, Vec2 tileSize, bool opaque)
      : toDevice_(toDevice),
        onScreen_{norm({toDevice.a, toDevice.b}) * tileSize.x, norm({toDevice.c, toDevice.d}) * tileSize.y},
        upright_(keepsAxes(toDevice)),
        needed_(upright_ ? std::min(onScreen_.x, onScreen_.y) < 1.001 : opaque) {}

  /// Two tiles may round an edge that runs through pixel centres differently. This moves the layer off any such tie.
  Vec2 nudge(Vec2 offset) const {
    const auto isWhole = [](Vec2 v) { return v == Vec2{std::floor(v.x), std::floor(v.y)}; };
    if (isWhole(onScreen_) && isWhole(toDevice_.map(offset))) return {};
    return Vec2{1, 1} * (pi * 1e-6 / largestScale(toDevice_));
  }

  bool needed() const { return needed_; }

  /// Corrects the placement of a tile that fills `cell`. False if it covers the centre of no pixel.
  bool fit(Transform& placement, const Rect& cell) const {
    if (!upright_) {
      constexpr double pixelDiagonal = 1.42;
      const Vec2 growth{1 + pixelDiagonal / onScreen_.x, 1 + pixelDiagonal / onScreen_.y};
      placement =
          stretch(Bounds::of(cell),
                  Bounds::of(Rect::fromCenter(cell.center(), {cell.width * growth.x, cell.height * growth.y}))) *
          placement;
      return true;
    }
    const Bounds exact = Bounds::of(cell).mapped(toDevice_);
    const Bounds pixels{std::floor(exact.left + 0.5), std::floor(exact.top + 0.5), std::floor(exact.right + 0.5),
                        std::floor(exact.bottom + 0.5)};
    if (pixels.empty()) return false;
    placement = stretch(Bounds::of(cell), pixels.inflated(0.01).mapped(*toDevice_.inverse())) * placement;
    return true;
  }

 private:
  static Transform stretch(const Bounds& from, const Bounds& to) {
    const Vec2 scale{to.width() / from.width(), to.height() / from.height()};
    return {scale.x, 0, 0, scale.y, to.left - from.left * scale.x, to.top - from.top * scale.y};
  }

  Transform toDevice_;
  Vec2 onScreen_;
  bool upright_;
  bool needed_;
};

class LayerPainter {
 public:
  LayerPainter(Canvas& canvas, const MapData& map, const MapLayer& layer, const MapDrawOptions& options,
               const Bounds& view)
      : canvas_(canvas), map_(map), layer_(layer), content_(*MapAccess::content(layer)), time_(options.time) {
    if (options.parallax) {
      const Vec2 travelled = toRect(view).center() - map.parallaxOrigin;
      drift_ = {travelled.x * (1 - layer.parallax.x), travelled.y * (1 - layer.parallax.y)};
    }
    view_ = view.moved(-drift_);
  }

  void draw() {
    const bool blends = layer_.blend != CompositeOperation::SourceOver;
    if (blends) {
      canvas_.save();
      canvas_.setGlobalCompositeOperation(layer_.blend);
    }
    if (layer_.kind == MapLayerKind::Tiles) drawTiles();
    if (layer_.kind == MapLayerKind::Objects) drawObjects();
    if (layer_.kind == MapLayerKind::Image && !layer_.image.empty()) drawImage();
    if (blends) canvas_.restore();
  }

  void gatherObjects(std::vector<StandingTile>& into) const {
    for (const ShownObject& object : content_.objects) {
      if (!object.bounds.touches(view_)) continue;
      SpriteInstance sprite{{}, Transform::translation(drift_) * object.placement, tint(object.opacity)};
      const Image* const image = frameOf(map_, object.tile, time_, sprite);
      if (image) into.push_back({image, sprite, object.foot + drift_.y, layer_.blend});
    }
  }

 private:
  Color tint(double opacity = 1) const {
    return layer_.tint.withAlpha(layer_.tint.a / 255.0 * layer_.opacity * opacity);
  }

  void drawTiles() {
    const Lattice& lattice = map_.lattice;
    const Bounds& reach = content_.reach;
    if (reach.empty()) return;
    const bool orthogonal = lattice.orientation == MapOrientation::Orthogonal;
    const Color color = tint();
    const SeamGuard guard(CanvasAccess::toDevice(canvas_), lattice.tileSize,
                          color.a == 255 && canvas_.globalAlpha() == 1);
    const Vec2 offset = layer_.offset + drift_ + guard.nudge(layer_.offset + drift_);
    TileBatch batch(canvas_, map_, time_);
    const auto drawTile = [&](GridCell cell, Gid gid) {
      const MapTile tile = unpack(gid);
      const TileInfo& info = map_.info(tile.id);
      if (info.image.empty()) return;
      Transform placement = map_.placeInCell(tile, lattice.corner(cell) + offset);
      if (guard.needed() && orthogonal) {
        const Rect box = toRect(Bounds::between({}, info.source.size()).mapped(placement));
        const bool fillsCell = norm(box.size() - lattice.tileSize) < 1e-3;
        if (fillsCell && !guard.fit(placement, box)) return;
      }
      batch.add(tile.id, placement, color);
    };

    const Bounds corners =
        Bounds{view_.left - reach.right, view_.top - reach.bottom, view_.right - reach.left, view_.bottom - reach.top}
            .moved(-layer_.offset);
    const Box cells = lattice.cellsCorneredIn(corners);
    if (orthogonal && Bounds::between({}, lattice.tileSize).contains(reach)) {
      if (guard.needed() || !tryChunks(cells, offset, color)) content_.tiles.forEach(cells, drawTile);
      return;
    }

    // Tiles overlap, so their order matters.
    thread_local PerThread<std::vector<std::pair<GridCell, Gid>>> keptVisible;
    auto& visible = keptVisible.get();
    visible.clear();
    content_.tiles.forEach(cells, [&](GridCell cell, Gid gid) {
      const Vec2 corner = lattice.corner(cell);
      if (corners.touches(Bounds::between(corner, corner))) visible.emplace_back(cell, gid);
    });
    std::ranges::sort(visible, {}, [&](const auto& each) { return lattice.drawOrder(each.first); });
    for (const auto& [cell, gid] : visible) drawTile(cell, gid);
  }

  bool tryChunks(const Box& cells, Vec2 offset, Color color) {
    thread_local PerThread<std::vector<SpriteBatch>> keptBatches;
    auto& batches = keptBatches.get();
    const bool found =
        CanvasAccess::keepsBatches(canvas_) && content_.chunks->find(map_, content_.tiles, cells, batches);
    if (found) {
      canvas_.save();
      canvas_.translate(offset);
      for (const SpriteBatch& batch : batches) canvas_.drawSprites(batch, color);
      canvas_.restore();
    }
    batches.clear();
    return found;
  }

  void drawObjects() {
    TileBatch batch(canvas_, map_, time_);
    for (const ShownObject& object : content_.objects) {
      if (object.bounds.touches(view_))
        batch.add(object.tile, Transform::translation(drift_) * object.placement, tint(object.opacity));
    }
  }

  void drawImage() {
    const Image& image = layer_.image;
    const Vec2 at = layer_.offset + drift_;
    if (!content_.repeated.valid()) {
      const SpriteInstance whole{{0, 0, 1.0 * image.width(), 1.0 * image.height()}, Transform::translation(at), tint()};
      return canvas_.drawSprites(image, {&whole, 1});
    }
    const Rect area = toRect(intersect(view_.moved(-layer_.offset), content_.reach));
    if (!(area.width > 0 && area.height > 0)) return;
    canvas_.save();
    canvas_.translate(at.x, at.y);
    canvas_.setGlobalAlpha(canvas_.globalAlpha() * tint().a / 255);
    canvas_.setFillStyle(content_.repeated);
    canvas_.fillRect(area.x, area.y, area.width, area.height);
    canvas_.restore();
  }

  Canvas& canvas_;
  const MapData& map_;
  const MapLayer& layer_;
  const LayerContent& content_;
  double time_;
  Vec2 drift_;   // How far parallax moves the layer.
  Bounds view_;  // With the drift taken out.
};

/// In map pixels. Nothing if the layer cannot show.
std::optional<Bounds> viewOfLayer(const Canvas& canvas, const MapLayer& layer, const MapDrawOptions& options) {
  const std::optional<Transform> toMap = canvas.getTransform().inverse();
  if (!toMap || !CanvasAccess::toDevice(canvas).inverse() || !MapAccess::content(layer)) return std::nullopt;
  const Bounds view =
      options.view ? Bounds::of(*options.view) : Bounds::of(Box{0, 0, canvas.width(), canvas.height()}).mapped(*toMap);
  if (!allFinite(view.left, view.top, view.right, view.bottom)) return std::nullopt;
  return view;
}

void paint(Canvas& canvas, const MapData& map, const MapLayer& layer, const MapDrawOptions& options) {
  if (const auto view = viewOfLayer(canvas, layer, options)) LayerPainter(canvas, map, layer, options, *view).draw();
}

}  // namespace

void maps::gatherObjects(Canvas& canvas, const TileMap& map, const MapLayer& layer, const MapDrawOptions& options,
                         std::vector<StandingTile>& into) {
  const std::optional<Bounds> view = viewOfLayer(canvas, layer, options);
  if (view) LayerPainter(canvas, *MapAccess::data(map), layer, options, *view).gatherObjects(into);
}

void TileMap::draw(Canvas& canvas, const MapDrawOptions& options) const {
  for (const MapLayer& layer : layers()) {
    if (layer.visible) paint(canvas, *data_, layer, options);
  }
}

void TileMap::drawLayer(Canvas& canvas, const MapLayer& layer, const MapDrawOptions& options) const {
  if (layer.kind != MapLayerKind::Group) return paint(canvas, *data_, layer, options);
  const std::span<const MapLayer> all = layers();
  const auto group = std::ranges::find(all, MapAccess::content(layer), MapAccess::content);
  if (group == all.end()) return;
  for (auto member = group + 1; member != all.end() && member->group >= group - all.begin(); ++member) {
    if (member->visible) paint(canvas, *data_, *member, options);
  }
}

void TileMap::drawTile(Canvas& canvas, MapTile tile, const Rect& box, double time) const {
  if (info(tile).image.empty()) return;
  TileBatch(canvas, *data_, time).add(tile.id, data_->placeInBox(tile, box), {255, 255, 255});
}

}  // namespace gesso
