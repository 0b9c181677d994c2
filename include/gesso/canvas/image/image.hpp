#pragma once

#include <gesso/canvas/image/image_data.hpp>

#include <memory>

namespace gesso {

namespace detail {
class Surface;
}

/// A picture ready to draw. It never changes, and copies share their pixels, so it is cheap to copy and to keep.
class Image {
 public:
  /// An empty image, which draws nothing.
  Image() = default;
  /// Copies `pixels`.
  explicit Image(const ImageData& pixels);

  /// In pixels; 0 if it is empty.
  int width() const;
  /// In pixels; 0 if it is empty.
  int height() const;
  /// Whether it has no pixels.
  bool empty() const { return !surface_; }

  /// A copy of the pixels. Images are stored premultiplied, so translucent colours may come back rounded.
  ImageData toImageData() const;

  /// Whether both share the same pixels; it does not compare them.
  friend bool operator==(const Image&, const Image&) = default;

 private:
  friend struct ImageAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Image>);
  std::shared_ptr<const detail::Surface> surface_;
};

}  // namespace gesso
