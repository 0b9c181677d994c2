#include <gesso/canvas/image/image_file.hpp>

#include <map>

#include "canvas/encoding/data_url.hpp"
#include "canvas/image/codecs.hpp"
#include "canvas/trace/reader.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"

namespace gesso::trace {
namespace {

Result<ImageData> readSource(Json source, std::string_view folder) {
  if (source.text().empty()) return Error{"must be a path or a data: URL"};
  if (isDataUrl(source.text())) {
    const std::optional<std::vector<std::uint8_t>> bytes = decodeDataUrl(source.text());
    if (!bytes) return Error{"the data: URL is malformed"};
    return decodeImageData(*bytes, "the data: URL");
  }
  constexpr std::size_t maxPathBytes = 4096;
  if (source.text().size() > maxPathBytes) return Error{"is too long for a path, and does not start with \"data:\""};
  const Result<std::string> path = os::findInside(folder, source.text());
  if (!path) return path.error();
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(*path, codec::maxFileBytes);
  if (!bytes) return bytes.error();
  return decodeImageData(*bytes, source.text());
}

}  // namespace

Result<void> readImages(Json sources, std::string_view folder, Program& program) {
  std::map<std::string_view, TraceImage*> used;
  for (TraceImage& image : program.images) used[image.name] = &image;

  std::size_t count = 0;
  std::int64_t totalPixels = 0;
  for (Json name = sources.first(); name; name = name.next().next()) {
    const auto refuse = [&](const std::string& cause) {
      return Error{"images[" + inQuotes(name.text()) + "]: " + cause};
    };
    if (++count > maxImages) return refuse("a trace may use up to 100,000 images");
    Result<ImageData> pixels = readSource(name.next(), folder);
    if (!pixels) return refuse(pixels.error().message);
    totalPixels += std::int64_t{pixels->width()} * pixels->height();
    if (totalPixels > maxImagePixels) return refuse("the images are over the limit of 268,435,456 pixels in all");

    const auto use = used.find(name.text());
    if (use == used.end()) continue;
    use->second->image = Image(*pixels);
    if (use->second->isPut) use->second->pixels = std::move(*pixels);
  }
  for (const TraceImage& image : program.images) {
    if (image.image.empty()) return Error{image.firstUse + ": \"images\" has no " + inQuotes(image.name)};
  }
  return {};
}

}  // namespace gesso::trace
