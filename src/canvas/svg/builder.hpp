#pragma once

#include "canvas/svg/geometry.hpp"
#include "canvas/svg/model.hpp"

namespace gesso::svg {

/// Makes the model of a document whose styles have cascaded. Its methods are spread over the builder_*.cpp files.
class Builder {
 public:
  explicit Builder(Document& document) : document_(document) {}

  /// Leaves `data` unfinished if the document fails.
  void buildRoot(detail::SvgData& data);

 private:
  /// Where an element stands.
  struct Place {
    const Style& parent;
    Vec2 viewport;
    bool inClip = false;
    const Element* use = nullptr;  ///< That names it, and so may size it.
  };

  /// Marks an element as being built while it lives, which finds cycles.
  class Visit {
   public:
    Visit(Builder& builder, const Element& element);
    ~Visit() { builder_.open_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    explicit operator bool() const { return !builder_.document_.failed(); }

   private:
    Builder& builder_;
  };

  // builder.cpp: the structure
  std::optional<Node> build(const Element& element, const Place& place);
  /// Returns false if the element draws nothing.
  bool fill(Node& node, const Element& element, const Style& style, const Place& place);
  void addChildren(Node& node, const Element& element, const Place& place);
  bool addUse(Node& node, const Element& use, const Style& style, const Place& place);
  bool addViewport(Node& node, const Element& element, const Style& style, const Place& place);
  bool addImage(Node& node, const Element& element, const Style& style, const Measure& measure);
  Transform transformOf(const Style& style, const Node& node, const Measure& measure);
  /// The children of an element that is only ever referred to, such as a mask.
  Node contentOf(const Element& element, const Transform& transform, Vec2 viewport, bool inClip = false);
  /// As it inherits where it stands in the file.
  const Style& ownStyleOf(const Element& element);
  static void adopt(Node& parent, Node child);

  // builder_shapes.cpp
  bool addShape(Node& node, const Element& element, const Style& style, const Place& place);
  std::optional<Stroke> strokeOf(const Element& element, const Style& style, const Node& node, const Path2D& path,
                                 const Measure& measure);
  void addMarker(Node& node, std::string_view address, const Corner& corner, bool isStart, double strokeWidth,
                 Vec2 viewport);

  // builder_brushes.cpp
  struct Painted {
    Bounds box;
    double reach;  ///< Of the paint beyond the box.
    double opacity;
    Measure measure;
  };
  std::optional<Brush> brushOf(const PaintValue& paint, const Style& style, const Painted& painted);
  /// A gradient or a pattern, with what it takes from those that it names by `href`.
  struct Server {
    Element merged;
    const Element* holder;  ///< Of the children.
  };
  Server serverOf(const Element& element);
  std::optional<Brush> gradientBrush(const Server& server, const Painted& painted);
  std::optional<Brush> patternBrush(const Server& server, const Painted& painted);

  // builder_effects.cpp. Each returns false if nothing of the node shows.
  bool addEffects(Node& node, const Element& element, const Style& style, const Place& place);
  bool addClip(Node& node, std::string_view address, Vec2 viewport);
  bool addMask(Node& node, std::string_view address, Vec2 viewport);
  void addFilter(Node& node, std::string_view value, Vec2 viewport);
  /// The `x`, `y`, `width` and `height` of a mask or a filter.
  Rect regionOf(const Element& element, std::string_view units, const Bounds& box, Vec2 viewport);
  void countLayers(Node& node, const Element& element);

  Document& document_;
  std::vector<const Element*> open_;
  std::map<const Element*, Style> ownStyles_;
  std::map<const Element*, Image> images_;
  std::int64_t pixels_ = 0;
  std::size_t points_ = 0;
  std::size_t layers_ = 0;
  bool blends_ = false;
};

inline Clip clipTo(const Rect& rect) {
  Clip clip;
  clip.path.rect(rect);
  return clip;
}

}  // namespace gesso::svg
