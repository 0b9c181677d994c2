#include "canvas/path/path.hpp"

#include <algorithm>

namespace gesso {

void Path::grow() {
  verbs_.resize(std::max(verbs_.size(), 2 * verbCount_ + 4));
  points_.resize(std::max(points_.size(), 2 * pointCount_ + 8));
}

namespace {

template <typename Mapping>
void appendMapped(Path& path, PathView other, const Mapping& mapping) {
  const Vec2* p = other.points.data();
  for (const Verb verb : other.verbs) {
    switch (verb) {
      case Verb::Move: path.moveTo(mapping.map(p[0])); break;
      case Verb::Line: path.lineTo(mapping.map(p[0])); break;
      case Verb::Quad: path.quadTo(mapping.map(p[0]), mapping.map(p[1])); break;
      case Verb::Cubic: path.cubicTo(mapping.map(p[0]), mapping.map(p[1]), mapping.map(p[2])); break;
      case Verb::Arc: {
        const Arc arc = Arc::from(p);
        path.arcTo({mapping.map(arc.center), mapping.mapVector(arc.u), mapping.mapVector(arc.v), arc.start, arc.sweep},
                   mapping.map(p[4]));
        break;
      }
      case Verb::Close: path.close(); break;
    }
    p += pointCount(verb);
  }
}

struct Unchanged {
  static Vec2 map(Vec2 point) { return point; }
  static Vec2 mapVector(Vec2 vector) { return vector; }
};

}  // namespace

void Path::append(PathView other, const Transform& transform) { appendMapped(*this, other, transform); }
void Path::append(PathView other) { appendMapped(*this, other, Unchanged()); }

}  // namespace gesso
