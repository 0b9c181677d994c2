#pragma once

#include <string>
#include <vector>

namespace gesso {

/// What the overlay shows. It is plain state, so `serializeState` writes it. It names values by their paths, and a
/// path that a game lacks does no harm.
struct OverlayView {
  enum class Page { Summary, FrameTimes, Shapes, State };

  bool visible = false;
  Page page = Page::Summary;
  std::vector<std::string> open{};  ///< The folds that are open.
  std::string search{};
  std::string selected{};
  double firstRow = 0;
  std::vector<std::string> graphed{};
  int graphSteps = 600;  ///< How many steps a graph spans.
  double tweakScroll = 0;

  bool shows(Page wanted) const { return visible && page == wanted; }
  friend bool operator==(const OverlayView&, const OverlayView&) = default;
};

}  // namespace gesso
