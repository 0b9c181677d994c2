// A browser opens images only asynchronously, and rounds translucent pixels, so it does only what spng and stb cannot.
// The page has it open such files, among the assets and inside them, before the game starts.

#include "canvas/image/codecs.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>

#include "canvas/image/png_file.hpp"
#include "sim/core/c_pointer.hpp"
#include "system/file.hpp"
#include "system/web/bridge.hpp"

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

/// Upright, and in sRGB.
std::optional<ImageData> decodeWithBrowser(Bytes bytes) {
  web::Values reply = web::call("decodedImage", bytes);
  if (!reply.more()) return std::nullopt;
  const int width = reply.integer();
  const int height = reply.integer();
  if (!checkImageSize(width, height)) return std::nullopt;
  return imageOf(width, height, reply.bytes().data());
}

/// The payload of the first segment that starts with `signature`.
Bytes segmentOf(Bytes jpeg, std::string_view signature) {
  constexpr int startOfScan = 0xda;
  for (std::size_t at = 2; at + 4 <= jpeg.size() && jpeg[at] == 0xff && jpeg[at + 1] != startOfScan;) {
    const std::size_t end = std::clamp<std::size_t>(at + 2 + (jpeg[at + 2] << 8 | jpeg[at + 3]), at + 4, jpeg.size());
    const Bytes payload = jpeg.subspan(at + 4, end - at - 4);
    if (os::asText(payload).starts_with(signature)) return payload;
    at = end;
  }
  return {};
}

}  // namespace

bool convertToSrgb(ImageData& pixels, Stored /*stored*/, Bytes profile, Bytes file) {
  if (profile.empty() || os::asText(profile).find("sRGB IEC61966") != std::string_view::npos) return false;
  std::optional<ImageData> converted = decodeWithBrowser(file);
  if (!converted) {
    warnOnce("in a browser, a colour profile applies only to an image in the assets");
    return false;
  }
  pixels = *std::move(converted);
  return true;
}

Result<ImageData> decodeGif(Bytes bytes) {
  Result<ImageData> pixels = decodeWithStb(bytes);
  std::optional<ImageData> otherwise = pixels || bytes.back() != ';' ? std::nullopt : decodeWithBrowser(bytes);
  return otherwise ? Result<ImageData>(*std::move(otherwise)) : std::move(pixels);
}

Result<ImageData> decodeJpeg(Bytes bytes) {
  // Both stb and the browser would make up the rest.
  const std::string_view text = os::asText(bytes);
  if (text.find("\xff\xd9", text.rfind("\xff\xda")) == std::string_view::npos) return endsEarly(bytes);
  Result<ImageData> stored = decodeWithStb(bytes);
  if (std::optional<ImageData> otherwise = stored ? std::nullopt : decodeWithBrowser(bytes))
    return *std::move(otherwise);
  if (!stored) return stored;
  ImageData upright = applyExifOrientation(*std::move(stored), segmentOf(bytes, "Exif"));
  convertToSrgb(upright, Stored::Rgb, segmentOf(bytes, "ICC_PROFILE"), bytes);
  return upright;
}

Result<ImageData> decodeWebp(Bytes bytes) {
  // The browser would show the part that there is.
  const std::uint64_t stated = bytes[4] | bytes[5] << 8 | bytes[6] << 16 | std::uint64_t{bytes[7]} << 24;
  if (bytes.size() < stated + 8) return endsEarly(bytes);
  if (std::optional<ImageData> pixels = decodeWithBrowser(bytes)) return *std::move(pixels);
  return Error{"it is damaged, or is not in the assets, which a browser needs"};
}

std::vector<std::uint8_t> encodeTaggedPng(const ImageData& pixels, double /*pixelScale*/) { return encodePng(pixels); }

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
