#pragma once

#include "canvas/lettering/clusters.hpp"

namespace gesso::lettering {

/// Gives each of `clusters`, whose places are known, its part of a whole line's outline. That is made of straight
/// lines, and its holes run the other way from its outer contours. A contour is cut only if it joins several clusters.
void shareOut(PathView outline, std::span<Cluster> clusters);

}  // namespace gesso::lettering
