#pragma once

#include <map>

#include "canvas/context/paint_data.hpp"
#include "canvas/context/state.hpp"
#include "canvas/svg_export/markup.hpp"

namespace gesso::svg_export {

/// The `<defs>` of a file: paints, images, clips and filters, each written once however often it is used.
class Definitions {
 public:
  /// `rest` is all of the element that follows its id, but for the closing tag. Gives that id.
  std::string add(std::string_view tag, std::string rest);
  std::string addClip(std::string_view pathData, FillRule rule);
  /// Of the `part` of an image, with its corner at the origin.
  std::string addImage(const Image& image, const Box& part, bool smooth);

  /// How a shape's paint is placed.
  struct Painting {
    Transform toDevice;  ///< From the paint's space.
    Transform toShape;   ///< From device pixels.
    Box area;            ///< The device pixels that it may reach.
    bool smooth;
  };
  /// The value of a `fill` or a `stroke`.
  std::string addPaint(const Paint& paint, const Painting& painting);

  /// Whether `addFilter` can take them.
  static bool canFilter(FilterFunctions functions);
  /// `lengths` leads from the functions' lengths to device pixels, and `region` holds their input and their result.
  std::string addFilter(FilterFunctions functions, const Transform& lengths, const Bounds& region);

  std::size_t bytes() const { return text_.size(); }
  const std::string& text() const { return text_; }

 private:
  std::string begin(std::string_view tag);
  std::string addGradient(const GradientData& gradient, const Transform& toShape);
  std::string addTile(const Image& image, const Transform& toShape, bool smooth);
  /// For a paint that SVG does not have.
  std::string addAsPixels(const Paint& paint, const Painting& painting);

  std::string text_;
  std::size_t count_ = 0;
  std::map<std::string, std::string> idByText_;
  std::map<std::tuple<std::uint64_t, int, int, int, int, bool>, std::string> idByImage_;
};

/// An `<image>` from after its name to its end.
std::string imageMarkup(const ImageData& pixels, const Bounds& box, bool smooth);
/// `part` must lie within the image.
ImageData pixelsOf(const Image& image, const Box& part);

}  // namespace gesso::svg_export
