#include "canvas/lettering/pixel_art.hpp"

#include <gesso/canvas/context/canvas.hpp>

#include <algorithm>
#include <cmath>

#include "canvas/path/analysis.hpp"
#include "canvas/text/cache.hpp"
#include "canvas/text/provider.hpp"

namespace gesso::lettering {
namespace {

constexpr int halfOpaque = 128;
/// Holds any glyph at the 256 pixels to the em beyond which pixels grow instead.
constexpr Box largestPixelGlyph = Box{}.inflated(1024);

/// Rounds away the last bits, which depend on where in its line a letter was, so that it is found in the cache.
Path2D outlineInPixels(const Cluster& cluster, const PixelGrid& grid) {
  Path2D outline;
  const auto place = [&](Vec2 point) {
    const Vec2 fine = grid.fit(point - Vec2{cluster.left, 0}) * 64;
    return Vec2{std::floor(fine.x + 0.499), std::floor(fine.y + 0.499)} / 64;
  };
  for (const PathSegment& each : cluster.outline.segments())
    outline.add({each.kind, {}, place(each.control1), place(each.control2), place(each.to)});
  return outline;
}

/// How far the pixels are from being all opaque or clear.
std::int64_t greynessOf(const ImageData& pixels) {
  std::int64_t sum = 0;
  for (std::size_t i = 3; i < pixels.data().size(); i += 4) sum += std::min(+pixels.data()[i], 255 - pixels.data()[i]);
  return sum;
}

/// A stroke that covers half of no pixel would vanish, so it keeps those that it covers most: TrueType's dropout
/// control. The tip of a curve that only grazes a pixel is no such stroke.
bool isInked(const ImageData& pixels, int x, int y) {
  const int own = pixels.pixel(x, y).a;
  const auto isThinStroke = [&](int dx, int dy) {
    const int before = pixels.pixel(x - dx, y - dy).a;
    const int after = pixels.pixel(x + dx, y + dy).a;
    const int ahead = pixels.pixel(x + dy, y + dx).a;
    const int behind = pixels.pixel(x - dy, y - dx).a;
    const bool grazes = std::max(ahead, behind) >= halfOpaque && std::min(ahead, behind) < own / 2;
    return own > before && own >= after && before + own + after >= 100 && !grazes;
  };
  return own >= halfOpaque || isThinStroke(1, 0) || isThinStroke(0, 1);
}

text::BitmapGlyph rasterizeShape(const TextShape& shape) {
  Bounds bounds = looseBounds(PathAccess::view(shape.outline)).value_or(Bounds{});
  for (const TextPicture& picture : shape.pictures) {
    const Bounds box = Bounds::of(Box{0, 0, picture.image.width(), picture.image.height()}).mapped(picture.placement);
    bounds.add({box.left, box.top});
    bounds.add({box.right, box.bottom});
  }
  const Box area = bounds.empty() ? Box{} : pixelsTouched(bounds.inflated(0.5), largestPixelGlyph);
  if (area.empty()) return {};

  // In place of hinting, the letter moves sideways to where its stems best fit the pixels.
  Canvas canvas(area.width(), area.height(), {.threads = 1});
  ImageData best;
  for (const double shift : {0.0, -0.25, 0.25, -0.5}) {
    canvas.reset();
    canvas.translate(shift - area.left, -area.top);
    canvas.setFillStyle(Color(255, 255, 255));
    canvas.fillText(shape);
    ImageData pixels = canvas.getImageData(0, 0, area.width(), area.height());
    if (best.empty() || greynessOf(pixels) < greynessOf(best)) best = std::move(pixels);
  }

  Bounds ink;
  for (int y = 0; y < best.height(); ++y) {
    for (int x = 0; x < best.width(); ++x) {
      if (isInked(best, x, y)) ink.add({1.0 * x, 1.0 * y});
    }
  }
  if (ink.left > ink.right) return {};
  const auto left = static_cast<int>(ink.left);
  const auto top = static_cast<int>(ink.top);
  ImageData hard(static_cast<int>(ink.width()) + 1, static_cast<int>(ink.height()) + 1);
  for (int y = 0; y < hard.height(); ++y) {
    for (int x = 0; x < hard.width(); ++x) {
      if (isInked(best, left + x, top + y)) hard.setPixel(x, y, best.pixel(left + x, top + y).withAlpha(1));
    }
  }
  return {Image(hard), area.left + left, area.top + top};
}

double heightOfLetter(std::string_view letter, const text::Style& style) {
  const std::shared_ptr<const text::Line> line = text::shape(letter, style);
  if (line->glyphs.empty()) return 0;
  const text::Glyph& glyph = line->glyphs.front();
  // A browser's own bounds are too rough for this.
  return -looseBounds(text::glyphOutline(*glyph.face, glyph.id)->view()).value_or(Bounds{0, 0, 0, 0}).top * glyph.size;
}

ImageData drawBorder(const ImageData& pixels, int radius, bool squareCorners) {
  ImageData border(pixels.width() + 2 * radius, pixels.height() + 2 * radius);
  const auto isInside = [&](int x, int y) { return pixels.pixel(x - radius, y - radius).a >= halfOpaque; };
  // Only from a pixel at the edge can the other side be nearest.
  const auto spreadFrom = [&](int x, int y) {
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        const bool near = squareCorners || dx * dx + dy * dy < radius * (radius + 1);
        if (near && isInside(x + dx, y + dy) != isInside(x, y)) border.setPixel(x + dx, y + dy, {255, 255, 255});
      }
    }
  };
  for (int y = 0; y < border.height(); ++y) {
    for (int x = 0; x < border.width(); ++x) {
      const int around = isInside(x - 1, y) + isInside(x + 1, y) + isInside(x, y - 1) + isInside(x, y + 1);
      if (around != 4 * isInside(x, y)) spreadFrom(x, y);
    }
  }
  return border;
}

}  // namespace

PixelGrid::PixelGrid(const text::Style& style, double pixel)
    : pixel_(pixel), xHeight_(heightOfLetter("x", style) / pixel), capHeight_(heightOfLetter("H", style) / pixel) {}

Vec2 PixelGrid::fit(Vec2 point) const {
  point = point / pixel_;
  const double height = -point.y;
  if (height <= 0 || xHeight_ < 1) return point;
  // Small letters are easier to read a little too tall than too short.
  const double xRows = std::floor(xHeight_ + 0.7);
  if (height <= xHeight_) return {point.x, -height * xRows / xHeight_};
  if (capHeight_ < xHeight_ + 1) return {point.x, xHeight_ - height - xRows};
  const double capRows = std::max(std::round(capHeight_), xRows + 1);
  if (height > capHeight_) return {point.x, capHeight_ - height - capRows};
  return {point.x, -std::lerp(xRows, capRows, (height - xHeight_) / (capHeight_ - xHeight_))};
}

std::shared_ptr<const text::BitmapGlyph> pixelate(const Cluster& cluster, std::string_view utf8,
                                                  const PixelGrid& grid) {
  static text::Cache<text::BitmapGlyph> cache(8 << 20);
  TextShape shape{.outline = outlineInPixels(cluster, grid), .pictures = cluster.pictures};
  const std::span<const Vec2> points = PathAccess::view(shape.outline).points;
  std::string key(reinterpret_cast<const char*>(points.data()), points.size_bytes());
  for (TextPicture& picture : shape.pictures) {
    picture.placement =
        Transform::scaling(Vec2{1, 1} / grid.pixel()) * Transform::translation({-cluster.left, 0}) * picture.placement;
    key += text::bytesOf(std::llround(picture.placement.a * picture.image.width() * 64));
  }
  return cache.get(key, utf8, [&](std::size_t& bytes) {
    auto glyph = std::make_shared<const text::BitmapGlyph>(rasterizeShape(shape));
    bytes += memoryOf(glyph->image);
    return glyph;
  });
}

Path2D traceShape(const Image& image) {
  const ImageData pixels = image.toImageData();
  const auto isInside = [&](int x, int y) { return pixels.pixel(x, y).a >= halfOpaque; };
  // Clockwise from the right: the step along an edge, and the pixel that then lies on the right hand.
  constexpr int stepX[] = {1, 0, -1, 0};
  constexpr int stepY[] = {0, 1, 0, -1};
  constexpr int rightX[] = {0, -1, -1, 0};
  constexpr int rightY[] = {0, 0, -1, -1};
  const auto isEdge = [&](int x, int y, int way) {
    const int left = (way + 3) % 4;
    return isInside(x + rightX[way], y + rightY[way]) && !isInside(x + rightX[left], y + rightY[left]);
  };

  Path2D path;
  std::vector<bool> topTraced(pixels.data().size() / 4);
  for (int startY = 0; startY < pixels.height(); ++startY) {
    for (int startX = 0; startX < pixels.width(); ++startX) {
      if (!isEdge(startX, startY, 0) || topTraced[startY * pixels.width() + startX]) continue;
      path.moveTo(startX, startY);
      for (int x = startX, y = startY, way = 0;;) {
        if (way == 0) topTraced[y * pixels.width() + x] = true;
        x += stepX[way];
        y += stepY[way];
        const int before = way;
        way = (way + 1) % 4;
        while (!isEdge(x, y, way)) way = (way + 3) % 4;
        if (x == startX && y == startY && way == 0) break;
        if (way != before) path.lineTo(x, y);
      }
      path.closePath();
    }
  }
  return path;
}

Image borderOf(const Image& image, int radius, bool squareCorners) {
  struct Key {
    const void* pixels;
    std::intptr_t pen;
  };
  // An entry holds the image too, so that its address cannot be reused.
  static text::Cache<std::pair<Image, Image>> cache(8 << 20);
  const Key key{ImageAccess::surface(image).get(), squareCorners ? radius : -radius};
  const auto make = [&](std::size_t& bytes) {
    const Image border(drawBorder(image.toImageData(), radius, squareCorners));
    bytes += memoryOf(image) + memoryOf(border);
    return std::make_shared<const std::pair<Image, Image>>(image, border);
  };
  return cache.get(text::bytesOf(key), {}, make)->second;
}

}  // namespace gesso::lettering
