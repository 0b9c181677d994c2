#pragma once

// A path as the contours that a morph pairs off.

#include "canvas/path/cubic.hpp"
#include "canvas/path/path.hpp"

namespace gesso::morph {

/// One subpath. A place on it is a share of its length, from 0 to 1.
class Contour {
 public:
  struct Piece {
    Cubic curve;
    bool straight = false;
  };

  /// `pieces` follow on from each other, and there is at least one.
  explicit Contour(std::vector<Piece> pieces);

  /// Whether it ends where it starts.
  bool closed() const { return closed_; }
  std::span<const Piece> pieces() const { return pieces_; }
  /// The place at which each piece starts, and then 1.
  std::span<const double> joints() const { return joints_; }
  /// Follows it closely enough to tell inside from outside.
  std::span<const Vec2> polygon() const { return polygon_; }
  const Bounds& bounds() const { return bounds_; }
  Vec2 center() const { return {(bounds_.left + bounds_.right) / 2, (bounds_.top + bounds_.bottom) / 2}; }
  /// Positive if it runs clockwise.
  double area() const { return area_; }

  Vec2 at(double place) const;
  /// The stretch between two places on one piece.
  Piece between(double from, double to) const;
  Contour reversed() const;
  /// The same closed contour from another start.
  Contour startingAt(double place) const;

 private:
  std::size_t pieceAt(double place) const;
  double parameterOf(std::size_t piece, double place) const;

  std::vector<Piece> pieces_;
  std::vector<double> joints_;
  std::vector<Vec2> polygon_;
  Bounds bounds_;
  double area_ = 0;
  bool closed_ = false;
};

/// A contour, and those that lie directly within it.
struct Nest {
  Contour contour;
  std::vector<Nest> inner{};
};

/// Whether it is small enough for what follows.
bool isWithinLimits(PathView path);
/// Those that have a length.
std::vector<Contour> contoursOf(PathView path);
/// The outermost. As far as that leaves the non-zero fill as it is, they are turned to run clockwise.
std::vector<Nest> nested(std::vector<Contour> contours);

void appendContour(Path& path, std::span<const Contour::Piece> pieces, bool closed, const Transform& transform = {});
/// Adds them so that holes run against what is round them. Unless they cross, both rules then fill what even-odd did.
void appendAlternating(Path& path, std::span<const Nest> nests, bool clockwise = true);

/// By the even-odd rule.
bool encloses(std::span<const Vec2> polygon, Vec2 point);

}  // namespace gesso::morph
