#include "engine/documents/linked_files.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include <algorithm>

#include "canvas/encoding/data_url.hpp"
#include "canvas/image/codecs.hpp"
#include "canvas/image/image_origin.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/loaded_files.hpp"

namespace gesso::assets {

std::string linkedPath(std::string_view from, std::string_view link) {
  if (isDataUrl(link)) return std::string(link);
  std::string path(link);
  std::ranges::replace(path, '\\', '/');
  return os::joinPath(os::folderOf(from), path);
}

std::vector<std::uint8_t> LinkedFiles::read(const Fields& user, const std::string& path, std::size_t maxBytes) {
  // Opening a pipe or a device could wait for ever.
  if (os::realPath(path) && !os::isFile(path)) user.fail(path + ": is not a file");
  Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxBytes);
  if (!bytes) user.fail(bytes.error().message);
  os::warnOfWrongCase(path);
  bytesRead_ += bytes->size();
  if (bytesRead_ > codec::maxFileBytes) user.fail("the files are over the limit of 1 GiB in all");
  return *std::move(bytes);
}

Image LinkedFiles::image(const Fields& user, const std::string& source, std::optional<Color> key) {
  Image& image = images_[{source, key ? std::int64_t{std::bit_cast<std::uint32_t>(*key)} : -1}];
  if (!image.empty()) return image;
  const bool embedded = isDataUrl(source);
  const std::optional<std::vector<std::uint8_t>> bytes =
      embedded ? decodeDataUrl(source) : read(user, source, codec::maxFileBytes);
  if (!bytes) user.fail("the embedded image is not valid base64");
  Result<ImageData> pixels = decodeImageData(*bytes, embedded ? "the embedded image" : source);
  if (!pixels) user.fail(pixels.error().message);
  countPixels(user, std::int64_t{pixels->width()} * pixels->height());
  return image = imageOfFile(*std::move(pixels), embedded ? "" : source, key);
}

void LinkedFiles::countPixels(const Fields& user, std::int64_t pixels) {
  pixels_ += pixels;
  if (pixels_ > maxImagePixels) user.fail("the images are over the limit of 268,435,456 pixels in all");
}

void LinkedFiles::countBytes(const Fields& user, std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > 512 << 20) user.fail("the contents are over the limit of 512 MiB in memory");
}

}  // namespace gesso::assets
