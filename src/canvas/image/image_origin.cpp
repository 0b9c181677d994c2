#include "canvas/image/image_origin.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include "canvas/image/codecs.hpp"
#include "canvas/image/surface.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

#include <bit>

namespace gesso {
namespace {

std::string wayOfLoading(std::optional<Color> transparentColor) {
  return transparentColor ? "image without " + std::to_string(std::bit_cast<std::uint32_t>(*transparentColor))
                          : "image";
}

struct ImageOrigin {
  std::string file{};
  std::optional<Color> transparentColor{};
  std::uint64_t digest = 0;  ///< Of pixels that came from no file, to find them in a fallback.
};

struct ImageResource {
  using Value = Image;
  using Origin = ImageOrigin;

  static const void* identity(const Image& image) { return ImageAccess::surface(image).get(); }
  // Decoders and system fonts differ between machines, so the pixels do not count.
  static std::string label(const Image& image) {
    const std::string& file = ImageAccess::surface(image)->file;
    return file.empty() ? std::to_string(image.width()) + " x " + std::to_string(image.height()) : os::labelOf(file);
  }
  static std::size_t bytes(const Image& image) { return sizeof(Pixel) * image.width() * image.height(); }

  static Origin originOf(const Image& image) {
    const Surface& surface = *ImageAccess::surface(image);
    Origin origin{surface.file, surface.transparentColor};
    for (int y = 0; origin.file.empty() && y < surface.height(); ++y) {
      origin.digest = detail::hashBytes(surface.pixels().row(y), sizeof(Pixel) * surface.width(), origin.digest);
    }
    return origin;
  }

  static Result<Image> restore(const Origin& origin, detail::LoadBudget& budget) {
    if (origin.file.empty()) return detail::madeByTheGame("image");
    const auto load = [&](const std::string& path) -> Result<Image> {
      const auto file = os::readFile(path, codec::maxFileBytes);
      Result<ImageData> pixels = file ? decodeImageData(*file, path) : file.error();
      if (!pixels) return pixels.error();
      // There are only so many files, but each could be asked for without any number of colours.
      if (origin.transparentColor && !budget.spend(pixels->data().size(), 1))
        return Error{detail::LoadBudget::exceeded};
      return imageOfFile(*std::move(pixels), path, origin.transparentColor);
    };
    return os::loadAgain<Surface>(origin.file, wayOfLoading(origin.transparentColor), ImageAccess::wrap, load);
  }
};

}  // namespace

Image imageOfFile(ImageData pixels, std::string_view path, std::optional<Color> transparentColor) {
  for (int y = 0; transparentColor && y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      if (pixels.pixel(x, y) == *transparentColor) pixels.setPixel(x, y, {0, 0, 0, 0});
    }
  }
  const auto surface = std::make_shared<Surface>(pixels);
  if (!path.empty()) {
    surface->file = os::savedNameOf(path);
    surface->transparentColor = transparentColor;
    os::noteLoaded(surface->file, wayOfLoading(transparentColor), surface);
  }
  return ImageAccess::wrap(surface);
}

const detail::StateType& describeResource(detail::TypeTag<Image> /*type*/) {
  return detail::resourceType<ImageResource>();
}

}  // namespace gesso
