#include "canvas/raster/edge_store.hpp"

namespace gesso::raster {

/// Clips lines to an area and appends them as edges. What lies left or right of the area is flattened against that
/// side, so the winding inside is unchanged.
class EdgeStore::Builder final : public LineSink {
 public:
  Builder(EdgeStore& store, const PathShape& shape)
      : store_(store), toDevice_(shape.toDevice), area_(Bounds::of(shape.area)) {}

  double left() const { return left_; }
  double right() const { return right_; }

 private:
  void consume(std::span<const RawLine> lines) override {
    const std::size_t needed = store_.edgeCount_ + 3 * lines.size();
    if (needed > store_.edges_.size()) store_.edges_.resize(needed + needed / 2);
    next_ = store_.edges_.data() + store_.edgeCount_;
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
    store_.edgeCount_ = next_ - store_.edges_.data();
  }

  bool inside(Vec2 p) const {
    return p.x >= area_.left && p.x <= area_.right && p.y >= area_.top && p.y <= area_.bottom;
  }

  /// Free of branches: which way a line runs is as good as random.
  void append(Vec2 from, Vec2 to) {
    const float x[2] = {static_cast<float>(from.x), static_cast<float>(to.x)};
    const auto y0 = static_cast<float>(from.y);
    const auto y1 = static_cast<float>(to.y);
    const float dx = x[1] - x[0];
    const float dy = y1 - y0;
    *next_ = {x[y1 < y0], std::min(y0, y1), std::max(y0, y1), dx / dy, dy * std::abs(dx) / (2 * dx * dx + 1e-20F)};
    next_ += std::abs(dy) > 1e-12F;
    left_ = std::min(left_, std::min(x[0], x[1]));
    right_ = std::max(right_, std::max(x[0], x[1]));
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
  Edge* next_ = nullptr;
  float left_ = std::numeric_limits<float>::infinity();
  float right_ = -std::numeric_limits<float>::infinity();
};

EdgeStore::Entry EdgeStore::add(const PathShape& shape) {
  Entry entry{this, edgeCount_, 0, groups_.size(), {}, shape.rule};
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

  Bounds bounds{.left = builder.left(), .right = builder.right()};
  for (std::size_t first = entry.firstEdge; first < edgeCount_; first += edgesPerGroup) {
    EdgeGroup group{edges_[first].top, edges_[first].bottom};
    for (std::size_t i = first + 1; i < std::min(first + edgesPerGroup, edgeCount_); ++i) {
      group = {std::min(group.top, edges_[i].top), std::max(group.bottom, edges_[i].bottom)};
    }
    groups_.push_back(group);
    bounds.top = std::min<double>(bounds.top, group.top);
    bounds.bottom = std::max<double>(bounds.bottom, group.bottom);
  }
  entry.edgeCount = edgeCount_ - entry.firstEdge;
  entry.bounds = pixelsTouched(bounds, shape.area);
  return entry;
}

void EdgeStore::clear() {
  // One monstrous path should not keep its memory for good.
  constexpr std::size_t keptEdges = std::size_t{1} << 22;
  if (edges_.size() > keptEdges) *this = {};
  edgeCount_ = 0;
  groups_.clear();
}

}  // namespace gesso::raster
