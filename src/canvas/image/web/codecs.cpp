// A browser decodes images only asynchronously, and rounds translucent pixels, so stb does all that it can.

#include "image/codecs.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <gesso/image/image_file.hpp>

#include <algorithm>

#include "base/c_pointer.hpp"
#include "os/file.hpp"
#include "platform/web/bridge.hpp"

namespace gesso {
namespace codec {
namespace {

ImageData imageOf(int width, int height, const std::uint8_t* pixels) {
  ImageData image(width, height);
  std::copy_n(pixels, image.data().size(), image.data().data());
  return image;
}

Result<ImageData> decodeWithStb(Bytes bytes) {
  const int size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (!stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr)) return Error{"its header is damaged"};
  if (const Result<void> fits = checkImageSize(width, height); !fits) return fits.error();
  const CPointer<stbi_uc, stbi_image_free> pixels(
      stbi_load_from_memory(bytes.data(), size, &width, &height, nullptr, 4));
  if (!pixels) return Error{std::string("it is damaged or cut short (") + stbi_failure_reason() + ")"};
  return imageOf(width, height, pixels.get());
}

Bytes exifOf(Bytes jpeg) {
  constexpr std::string_view signature("Exif\0\0", 6);
  constexpr int exifMarker = 0xe1;
  constexpr int startOfScan = 0xda;
  for (std::size_t at = 2; at + 4 <= jpeg.size() && jpeg[at] == 0xff && jpeg[at + 1] != startOfScan;) {
    const std::size_t end = std::clamp<std::size_t>(at + 2 + (jpeg[at + 2] << 8 | jpeg[at + 3]), at + 4, jpeg.size());
    const Bytes payload = jpeg.subspan(at + 4, end - at - 4);
    if (jpeg[at + 1] == exifMarker && os::asText(payload).starts_with(signature))
      return payload.subspan(signature.size());
    at = end;
  }
  return {};
}

}  // namespace

Result<ImageData> decodePng(Bytes bytes) { return decodeWithStb(bytes); }

Result<ImageData> decodeGif(Bytes bytes) { return decodeWithStb(bytes); }

Result<ImageData> decodeJpeg(Bytes bytes) {
  Result<ImageData> stored = decodeWithStb(bytes);
  if (!stored) return stored;
  return applyExifOrientation(*std::move(stored), exifOf(bytes));
}

/// The page has the browser decode each WebP asset as it arrives.
Result<ImageData> decodeWebp(Bytes bytes) {
  web::Values reply = web::call("decodedImage", bytes);
  if (!reply.more()) return Error{"it is damaged, or is not an asset file of its own, which a browser needs"};
  const int width = reply.integer();
  const int height = reply.integer();
  if (const Result<void> fits = checkImageSize(width, height); !fits) return fits.error();
  return imageOf(width, height, reply.bytes().data());
}

}  // namespace codec

std::vector<std::uint8_t> encodePng(const ImageData& pixels) {
  GESSO_ASSERT(!pixels.empty(), "a PNG needs at least one pixel");
  std::vector<std::uint8_t> bytes;
  const auto append = [](void* user, void* data, int size) {
    auto& all = *static_cast<std::vector<std::uint8_t>*>(user);
    all.insert(all.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  const bool written =
      stbi_write_png_to_func(append, &bytes, pixels.width(), pixels.height(), 4, pixels.data().data(), 0);
  GESSO_ASSERT(written, "there is not enough memory to make a PNG");
  return bytes;
}

}  // namespace gesso
