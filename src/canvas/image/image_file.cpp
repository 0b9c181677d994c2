#include <gesso/canvas/image/image_file.hpp>

#include "canvas/image/codecs.hpp"
#include "canvas/image/image_origin.hpp"
#include "canvas/image/png_file.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

namespace gesso {
namespace codec {
namespace {

struct Format {
  const char* name;
  std::string_view signature;
  std::size_t signatureOffset;
  Result<ImageData> (*decode)(Bytes);
};

constexpr Format formats[] = {
    {"PNG", "\x89PNG", 0, decodePng}, {"JPEG", "\xff\xd8\xff", 0, decodeJpeg}, {"GIF", "GIF8", 0, decodeGif},
    {"BMP", "BM", 0, decodeBmp},      {"WebP", "WEBP", 8, decodeWebp},
};

const Format* findFormat(Bytes bytes) {
  const std::string_view text = os::asText(bytes);
  for (const Format& format : formats) {
    if (text.size() > format.signatureOffset && text.substr(format.signatureOffset).starts_with(format.signature)) {
      return &format;
    }
  }
  return nullptr;
}

}  // namespace

bool isImage(Bytes bytes) { return findFormat(bytes) != nullptr; }

Error endsEarly(Bytes bytes) { return {"it ends early, at byte " + std::to_string(bytes.size())}; }

}  // namespace codec

Result<ImageData> decodeImageData(std::span<const std::uint8_t> bytes, std::string_view name) {
  if (bytes.empty()) return Error{std::string(name) + ": is empty"};
  if (bytes.size() > codec::maxFileBytes) return Error{std::string(name) + ": is larger than the limit of 1 GiB"};
  const codec::Format* format = codec::findFormat(bytes);
  if (!format) return Error{std::string(name) + ": is not a PNG, JPEG, GIF, BMP or WebP image"};
  Result<ImageData> pixels = format->decode(bytes);
  if (!pixels) return Error{std::string(name) + ": cannot decode the " + format->name + ": " + pixels.error().message};
  return pixels;
}

Result<Image> decodeImage(std::span<const std::uint8_t> bytes, std::string_view name) {
  const Result<ImageData> pixels = decodeImageData(bytes, name);
  if (!pixels) return pixels.error();
  return Image(*pixels);
}

Result<Image> loadImage(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, codec::maxFileBytes);
  Result<ImageData> pixels = bytes ? decodeImageData(*bytes, found) : bytes.error();
  if (!pixels) return pixels.error();
  return imageOfFile(*std::move(pixels), found);
}

Result<void> codec::saveTaggedPng(const ImageData& pixels, double pixelScale, std::string_view path) {
  if (pixels.empty()) return Error{std::string(path) + ": cannot write an image with no pixels"};
  return os::writeFile(path, encodeTaggedPng(pixels, pixelScale));
}

Result<void> savePng(const ImageData& pixels, std::string_view path) { return codec::saveTaggedPng(pixels, 1, path); }

}  // namespace gesso
