#pragma once

#include "canvas/path/contour.hpp"

namespace gesso::morph {

/// Two contours, cut into as many pieces as each other, so that each piece has the least way to go to its partner.
struct ContourPair {
  ContourPair(const Contour& first, const Contour& second);

  std::vector<Contour::Piece> at(double t) const;

  std::vector<Contour::Piece> from;
  std::vector<Contour::Piece> to;
  bool closed = false;
};

}  // namespace gesso::morph
