#include "canvas/path/path_origin.hpp"

#include "canvas/path/path_builder.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

const void* PathResource::identity(const Path2D& path) {
  const PathView view = PathAccess::view(path);
  return view.verbs.empty() ? nullptr : view.verbs.data();
}

std::string PathResource::label(const Path2D& path) {
  const PathView view = PathAccess::view(path);
  const std::uint64_t verbs = detail::hashBytes(view.verbs.data(), view.verbs.size_bytes());
  return detail::hashText(detail::hashBytes(view.points.data(), view.points.size_bytes(), verbs));
}

std::size_t PathResource::bytes(const Path2D& path) { return 2 * PathAccess::view(path).points.size_bytes(); }

PathOrigin PathResource::originOf(const Path2D& path) {
  const PathView view = PathAccess::view(path);
  PathOrigin origin{{view.verbs.begin(), view.verbs.end()}};
  for (const Vec2 point : view.points) origin.coordinates.insert(origin.coordinates.end(), {point.x, point.y});
  return origin;
}

Result<Path2D> PathResource::restore(const PathOrigin& origin, detail::LoadBudget& /*budget*/) {
  const Error wrong{"the path's verbs and points do not fit each other"};
  std::vector<Vec2> points;
  for (std::size_t at = 0; at + 1 < origin.coordinates.size(); at += 2) {
    points.push_back({origin.coordinates[at], origin.coordinates[at + 1]});
  }
  std::size_t used = 0;
  for (const Verb verb : origin.verbs) {
    if (verb > Verb::Close || (used == 0 && verb != Verb::Move) || used + pointCount(verb) > points.size())
      return wrong;
    if (verb == Verb::Arc && !(std::abs(Arc::from(&points[used]).sweep) <= tau + 1e-9)) return wrong;
    used += pointCount(verb);
  }
  const bool finite = std::ranges::all_of(origin.coordinates, [](double value) { return std::isfinite(value); });
  if (2 * used != origin.coordinates.size() || used > maxPathPoints + 8 || !finite) return wrong;
  Path2D path;
  PathAccess::edit(path).append({origin.verbs, points});
  return path;
}

const detail::StateType& describeResource(detail::TypeTag<Path2D> /*type*/) {
  return detail::resourceType<PathResource>();
}

}  // namespace gesso
