#include "canvas/raster/edge_store.hpp"

namespace gesso::raster {

/// Clips lines to an area and appends them as edges. What lies left or right of the area is flattened against that
/// side, so the winding inside is unchanged.
class EdgeStore::Builder final : public LineSink {
 public:
  Builder(EdgeStore& store, const PathShape& shape)
      : store_(store),
        toDevice_(shape.toDevice),
        area_(Bounds::of(shape.area)),
        next_(store.groupCount_ * edgesPerGroup) {}

  /// Fills the last group with lines of no length. Returns how many groups the store then has.
  std::size_t finish() {
    if (next_ % edgesPerGroup == 0) return next_ / edgesPerGroup;
    EdgeGroup& group = store_.groups_[next_ / edgesPerGroup];
    const float x = group.x[0];
    const float y = group.top[0];
    for (std::size_t lane = next_ % edgesPerGroup; lane < edgesPerGroup; ++lane) {
      group.x[lane] = group.slope[lane] = x;
      group.top[lane] = group.bottom[lane] = y;
    }
    return next_ / edgesPerGroup + 1;
  }

 private:
  void consume(std::span<const RawLine> lines) override {
    const std::size_t needed = (next_ + 3 * lines.size()) / edgesPerGroup + 1;
    if (needed > store_.groups_.size()) {
      store_.groups_.resize(needed + needed / 2);
      store_.spans_.resize(store_.groups_.size());
    }
    groups_ = store_.groups_.data();
    for (const RawLine& line : lines) {
      Vec2 from{line.x0, line.y0};
      Vec2 to{line.x1, line.y1};
      if (toDevice_) {
        from = toDevice_->map(from);
        to = toDevice_->map(to);
      }
      if (inside(from) && inside(to)) {
        append(from, to);
      } else {
        clip(from, to);
      }
    }
  }

  bool inside(Vec2 p) const {
    return p.x >= area_.left && p.x <= area_.right && p.y >= area_.top && p.y <= area_.bottom;
  }

  void append(Vec2 from, Vec2 to) {
    EdgeGroup& group = groups_[next_ / edgesPerGroup];
    const std::size_t lane = next_ % edgesPerGroup;
    group.x[lane] = static_cast<float>(from.x);
    group.slope[lane] = static_cast<float>(to.x);
    const float y0 = group.top[lane] = static_cast<float>(from.y);
    const float y1 = group.bottom[lane] = static_cast<float>(to.y);
    next_ += std::abs(y1 - y0) > 1e-12F;
  }

  void clip(Vec2 from, Vec2 to) {
    const double startY = std::clamp(from.y, area_.top, area_.bottom);
    const double endY = std::clamp(to.y, area_.top, area_.bottom);
    const double slope = (to.x - from.x) / (to.y - from.y);
    if (startY == endY || !allFinite(slope, from.x, from.y, to.y)) return;
    // From the nearer end, because the other may be so far off that it has no digits left here.
    const auto xAt = [&](double y) {
      const Vec2 end = std::abs(y - from.y) < std::abs(y - to.y) ? from : to;
      return end.x + (y - end.y) * slope;
    };
    const Vec2 start{xAt(startY), startY};
    const Vec2 end{xAt(endY), endY};
    const auto enterArea = [&](Vec2 point) -> Vec2 {
      const double x = std::clamp(point.x, area_.left, area_.right);
      if (x == point.x || slope == 0) return {x, point.y};
      return {x, std::clamp(point.y + (x - point.x) / slope, std::min(startY, endY), std::max(startY, endY))};
    };
    const Vec2 entry = enterArea(start);
    const Vec2 exit = enterArea(end);
    if (entry.x == exit.x) return append({entry.x, startY}, {entry.x, endY});
    append({entry.x, startY}, entry);
    append(entry, exit);
    append(exit, {exit.x, endY});
  }

  EdgeStore& store_;
  const Transform* toDevice_;
  Bounds area_;
  std::size_t next_;
  EdgeGroup* groups_ = nullptr;
};

EdgeStore::Entry EdgeStore::add(const PathShape& shape) {
  Entry entry{this, groupCount_, 0, {}, shape.rule};
  Viewport viewport{Bounds::of(shape.area)};
  if (shape.toDevice) {
    const std::optional<Transform> inverse = shape.toDevice->inverse();
    if (!inverse || !isFinite(*inverse)) return entry;
    viewport = {viewport.visible.mapped(*inverse), 1 / largestScale(*shape.toDevice)};
  }

  Builder builder(*this, shape);
  if (shape.stroke) {
    outlineStroke(shape.path, *shape.stroke, viewport, strokeScratch_, builder);
  } else {
    outlineFill(shape.path, viewport, builder);
  }

  groupCount_ = builder.finish();
  entry.groupCount = groupCount_ - entry.firstGroup;
  if (entry.groupCount == 0) return entry;
  const Edges edges =
      finishGroups(std::span(groups_).subspan(entry.firstGroup, entry.groupCount), &spans_[entry.firstGroup]);
  entry.bounds = pixelsTouched({edges.left, edges.top, edges.right, edges.bottom}, shape.area);
  return entry;
}

void EdgeStore::clear() {
  // One monstrous path should not keep its memory for good.
  constexpr std::size_t keptGroups = std::size_t{1} << 18;
  if (groups_.size() > keptGroups) *this = {};
  groupCount_ = 0;
}

}  // namespace gesso::raster
