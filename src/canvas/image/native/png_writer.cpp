#include <spng.h>
#include <gesso/canvas/image/image_file.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "canvas/image/png_file.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso {

namespace {

void tagPng(spng_ctx* context, double pixelScale) {
  constexpr std::uint8_t perceptualIntent = 0;
  constexpr std::uint8_t inMetres = 1;
  constexpr double cssPixelsPerMetre = 96 / 0.0254;
  const auto density = static_cast<std::uint32_t>(std::clamp(std::round(pixelScale * cssPixelsPerMetre), 1.0, 1e9));
  spng_phys resolution{density, density, inMetres};
  spng_set_srgb(context, perceptualIntent);
  spng_set_phys(context, &resolution);
}

std::vector<std::uint8_t> pngBytes(const ImageData& pixels, std::optional<double> pixelScale) {
  GESSO_ASSERT(!pixels.empty(), "a PNG needs at least one pixel");
  std::vector<std::uint8_t> bytes;
  const auto append = [](spng_ctx*, void* user, void* data, std::size_t size) {
    auto& all = *static_cast<std::vector<std::uint8_t>*>(user);
    all.insert(all.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
    return 0;
  };
  const CPointer<spng_ctx, spng_ctx_free> context(spng_ctx_new(SPNG_CTX_ENCODER));
  spng_set_png_stream(context.get(), append, &bytes);
  spng_ihdr header{};
  header.width = pixels.width();
  header.height = pixels.height();
  header.bit_depth = 8;
  header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  spng_set_ihdr(context.get(), &header);
  if (pixelScale) tagPng(context.get(), *pixelScale);
  // Exports write a file a frame, so speed counts for more than the last tenth of the size.
  spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 4);
  spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB | SPNG_FILTER_CHOICE_UP);
  const int status =
      spng_encode_image(context.get(), pixels.data().data(), pixels.data().size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  GESSO_ASSERT(status == 0, spng_strerror(status));
  return bytes;
}

}  // namespace

std::vector<std::uint8_t> encodePng(const ImageData& pixels) { return pngBytes(pixels, std::nullopt); }

std::vector<std::uint8_t> codec::encodeTaggedPng(const ImageData& pixels, double pixelScale) {
  return pngBytes(pixels, pixelScale);
}

}  // namespace gesso
