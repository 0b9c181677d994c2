#pragma once

#include <memory>

#include "canvas/svg_export/marks.hpp"

namespace gesso::svg_export {

/// One call of `clip`, and those before it.
struct ClipChain {
  std::shared_ptr<const ClipChain> outer;
  std::string pathData;
  FillRule rule;
  int length;
};

/// The elements of the canvas, or of one of its layers. Marks in a row that share a clip share its group.
class Sheet {
 public:
  void add(const Mark& mark, const std::shared_ptr<const ClipChain>& clip, CompositeOperation blend,
           Definitions& definitions);
  /// Widens the bounds for something that has no markup.
  void cover(const Bounds& bounds) { append(all_, {"", bounds}); }
  /// Hides what it has so far within `hole`.
  void cutOut(const Box& hole, const Box& whole, Definitions& definitions);

  const Bounds& bounds() const { return all_.bounds; }
  std::size_t bytes() const { return all_.markup.size(); }
  /// All that it holds, with every group closed.
  const Mark& whole();

  bool needsPixels = false;              ///< Of a layer: whether something in it has no markup.
  std::shared_ptr<const Filter> filter;  ///< A layer's own.

 private:
  void switchClip(const std::shared_ptr<const ClipChain>& clip, Definitions& definitions);
  void closeClip();

  Mark all_;
  std::shared_ptr<const ClipChain> openClip_;
};

}  // namespace gesso::svg_export
