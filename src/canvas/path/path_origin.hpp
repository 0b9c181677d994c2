#pragma once

// Paths in saves, which hold their verbs and points.

#include "canvas/path/path.hpp"
#include "sim/state/resource.hpp"

namespace gesso {

struct PathOrigin {
  std::vector<Verb> verbs{};
  std::vector<double> coordinates{};  ///< The x and y of each of the verbs' points.
};

struct PathResource {
  using Value = Path2D;
  using Origin = PathOrigin;

  static const void* identity(const Path2D& path);
  static std::string label(const Path2D& path);
  static std::size_t bytes(const Path2D& path);
  static Origin originOf(const Path2D& path);
  static Result<Path2D> restore(const Origin& origin, detail::LoadBudget& budget);
  /// A copy of a path has points of its own.
  static constexpr bool isCopied = true;
};

}  // namespace gesso
