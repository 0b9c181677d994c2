#pragma once

// What an SVG file comes to once its styles, units and references are resolved: a tree that is quick to draw.

#include <gesso/canvas/display_list/composite_operation.hpp>
#include <gesso/canvas/svg/svg.hpp>

#include <map>

#include "canvas/path/bounds.hpp"
#include "canvas/svg/values.hpp"

namespace gesso::svg {

struct Node;
struct Tile;

struct Brush {
  Color color{};              ///< With a tile or the caller's colour, only its alpha counts.
  bool callersColor = false;  ///< For a `currentColor` that the file does not set.
  CanvasGradient gradient{};  ///< Takes the colour's place if it is valid.
  std::shared_ptr<const Tile> tile{};
  Transform placement{};  ///< From the space of the gradient or the tile to that of the shape.
};

struct Stroke {
  Brush brush{};
  double width = 1;
  LineCap cap = LineCap::Butt;
  LineJoin join = LineJoin::Miter;
  double miterLimit = 4;
  std::vector<double> dashes{};
  double dashOffset = 0;
  bool keepsWidth = false;  ///< Whether the file's transforms leave the pen as it is.
  bool first = false;       ///< Whether it is under the fill.
};

struct Figure {
  Path2D path{};
  std::optional<Brush> fill{};
  FillRule rule = FillRule::NonZero;
  std::optional<Stroke> stroke{};
};

struct Picture {
  Image image;
  Rect box;
  bool smooth = true;
};

struct Clip {
  Path2D path{};
  FillRule rule = FillRule::NonZero;
};

/// A `<mask>`, or a `<clipPath>` that is more than one path.
struct Stencil {
  std::shared_ptr<const Node> content;
  std::optional<Rect> lit;  ///< Where the content's luminance counts. Nothing if only its alpha does.
};

/// All but `transform` is in the node's own space.
struct Node {
  std::string id{};
  Transform transform{};
  Bounds box{};  ///< Of its geometry, without strokes.

  std::unique_ptr<const Figure> figure{};
  std::unique_ptr<const Picture> picture{};
  std::vector<Node> children{};

  std::string filter{};  ///< As a canvas takes it.
  std::vector<Clip> clips{};
  std::vector<Stencil> stencils{};
  double opacity = 1;
  CompositeOperation blend = CompositeOperation::SourceOver;
  bool isolated = false;

  bool isCopy = false;  ///< Whether a reference put it here, so that its ids stand elsewhere too.
  int layerDepth = 0;   ///< The most canvas layers that are open at once while it is drawn.

  bool needsLayer() const {
    const bool drawsOnce = children.empty() && filter.empty() && !(figure && figure->fill && figure->stroke);
    return isolated || !stencils.empty() || blend != CompositeOperation::SourceOver || (opacity < 1 && !drawsOnce);
  }
};

/// One repeat of a `<pattern>`, with its corner at the origin.
struct Tile {
  Vec2 size;
  Node content;
};

/// The indices of the children that lead from the root to a node.
using Route = std::vector<std::uint32_t>;

}  // namespace gesso::svg

namespace gesso {

struct detail::SvgData {
  Vec2 size;
  Rect viewBox;
  svg::Fit fit;
  svg::Node root;       ///< Its transform leads to the space of the view box.
  bool blends = false;  ///< Whether a node would blend with what is behind the picture, unless that is kept apart.
  std::map<std::string_view, svg::Route> parts;
  std::vector<std::string_view> ids;

  std::string file;          ///< As a save names it; empty if it came from memory.
  std::uint64_t digest = 0;  ///< Of one from memory, to find it in a fallback.

  /// The route to the element `id`, or to the root if that is empty. Null, and a warning, if there is none.
  const svg::Route* find(std::string_view id) const;
};

struct SvgAccess {
  static const std::shared_ptr<const detail::SvgData>& data(const Svg& svg) { return svg.data_; }
  static Svg wrap(std::shared_ptr<const detail::SvgData> data) {
    Svg svg;
    svg.data_ = std::move(data);
    return svg;
  }
};

}  // namespace gesso
