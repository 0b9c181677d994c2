#include "canvas/lettering/slices.hpp"

#include "canvas/path/contour.hpp"

namespace gesso::lettering {
namespace {

double middleOf(const Cluster* cluster) { return (cluster->left + cluster->right) / 2; }

/// Sutherland and Hodgman's clipping: keeps what lies on one `side` of `x`, 1 for the right and -1 for the left.
std::vector<Vec2> partBeyond(std::span<const Vec2> polygon, double x, double side) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 from = polygon[i];
    const Vec2 to = polygon[(i + 1) % polygon.size()];
    const bool inside = (from.x - x) * side >= 0;
    if (inside) kept.push_back(from);
    if (inside != ((to.x - x) * side >= 0)) kept.push_back({x, lerp(from, to, (x - from.x) / (to.x - from.x)).y});
  }
  return kept;
}

/// `owners` go from left to right.
void shareNest(const morph::Nest& nest, std::span<Cluster* const> owners) {
  for (std::size_t i = 0; i < owners.size(); ++i) {
    std::vector<Vec2> part(nest.contour.polygon().begin(), nest.contour.polygon().end() - 1);
    if (i > 0) part = partBeyond(part, owners[i]->left, 1);
    if (i + 1 < owners.size()) part = partBeyond(part, owners[i + 1]->left, -1);
    if (part.size() < 3) continue;
    Path& path = PathAccess::edit(owners[i]->outline);
    path.moveTo(part.front());
    for (const Vec2 point : std::span(part).subspan(1)) path.lineTo(point);
    path.close();
  }
  for (const morph::Nest& inner : nest.inner) shareNest(inner, owners);
}

}  // namespace

void shareOut(PathView outline, std::span<Cluster> clusters) {
  if (clusters.empty()) return;
  std::vector<Cluster*> across;
  for (Cluster& cluster : clusters) across.push_back(&cluster);
  std::ranges::stable_sort(across, {}, middleOf);

  for (const morph::Nest& nest : morph::nested(morph::contoursOf(outline))) {
    // It belongs to each cluster whose middle it spans. A dot that spans none goes to the one that it is over.
    auto first = std::ranges::lower_bound(across, nest.contour.bounds().left, {}, middleOf);
    auto end = std::ranges::upper_bound(across, nest.contour.bounds().right, {}, middleOf);
    if (first == end) {
      if (first == across.end() || (first != across.begin() && nest.contour.center().x < (*first)->left)) --first;
      end = first + 1;
    }
    shareNest(nest, {first, end});
  }
}

}  // namespace gesso::lettering
