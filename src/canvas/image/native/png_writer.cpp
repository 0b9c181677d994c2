#include <spng.h>
#include <gesso/image/image_file.hpp>

#include "base/c_pointer.hpp"
#include "image/codecs.hpp"

namespace gesso {
namespace {

using Context = CPointer<spng_ctx, spng_ctx_free>;

constexpr std::size_t maxMetadataBytes = 64 << 20;
constexpr std::uint64_t bestDeflateRatio = 1032;

}  // namespace

Result<ImageData> codec::decodePng(Bytes bytes) {
  const auto failure = [&](int status) {
    return status == SPNG_IO_EOF ? endsEarly(bytes) : Error{spng_strerror(status)};
  };
  const Context context(spng_ctx_new(0));
  spng_set_chunk_limits(context.get(), maxMetadataBytes, maxMetadataBytes);
  spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  if (const int status = spng_get_ihdr(context.get(), &header)) return failure(status);
  if (const Result<void> size = checkImageSize(header.width, header.height); !size) return size.error();
  const std::uint64_t leastBytes =
      std::uint64_t{header.width} * header.height * header.bit_depth / 8 / bestDeflateRatio;
  if (bytes.size() < leastBytes) return endsEarly(bytes);

  ImageData image(static_cast<int>(header.width), static_cast<int>(header.height));
  const int status =
      spng_decode_image(context.get(), image.data().data(), image.data().size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
  if (status != 0) return failure(status);
  return image;
}

std::vector<std::uint8_t> encodePng(const ImageData& pixels) {
  GESSO_ASSERT(!pixels.empty(), "a PNG needs at least one pixel");
  std::vector<std::uint8_t> bytes;
  const auto append = [](spng_ctx*, void* user, void* data, std::size_t size) {
    auto& all = *static_cast<std::vector<std::uint8_t>*>(user);
    all.insert(all.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
    return 0;
  };
  const Context context(spng_ctx_new(SPNG_CTX_ENCODER));
  spng_set_png_stream(context.get(), append, &bytes);
  spng_ihdr header{};
  header.width = pixels.width();
  header.height = pixels.height();
  header.bit_depth = 8;
  header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  spng_set_ihdr(context.get(), &header);
  // Exports write a file a frame, so speed counts for more than the last tenth of the size.
  spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 4);
  spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB | SPNG_FILTER_CHOICE_UP);
  const int status =
      spng_encode_image(context.get(), pixels.data().data(), pixels.data().size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  GESSO_ASSERT(status == 0, spng_strerror(status));
  return bytes;
}

}  // namespace gesso
