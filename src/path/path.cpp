#include "path/path.hpp"

#include <algorithm>

namespace gesso {

void Path::grow() {
  verbs_.resize(std::max(verbs_.size(), 2 * verbCount_ + 4));
  points_.resize(std::max(points_.size(), 2 * pointCount_ + 8));
}

void Path::append(PathView other, const Transform& transform) {
  const Vec2* p = other.points.data();
  for (const Verb verb : other.verbs) {
    switch (verb) {
      case Verb::Move: moveTo(transform.map(p[0])); break;
      case Verb::Line: lineTo(transform.map(p[0])); break;
      case Verb::Quad: quadTo(transform.map(p[0]), transform.map(p[1])); break;
      case Verb::Cubic: cubicTo(transform.map(p[0]), transform.map(p[1]), transform.map(p[2])); break;
      case Verb::Arc: {
        const Arc arc = Arc::from(p);
        arcTo({transform.map(arc.center), transform.mapVector(arc.u), transform.mapVector(arc.v), arc.start, arc.sweep},
              transform.map(p[4]));
        break;
      }
      case Verb::Close: close(); break;
    }
    p += pointCount(verb);
  }
}

}  // namespace gesso
