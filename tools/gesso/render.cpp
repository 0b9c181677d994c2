#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/canvas/trace/trace.hpp>
#include <gesso/engine/maps/tile_map.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>

#include <cmath>

#include "canvas/encoding/gzip.hpp"
#include "canvas/image/codecs.hpp"
#include "canvas/svg/document.hpp"
#include "commands.hpp"
#include "engine/maps/map_reader.hpp"
#include "system/file.hpp"

namespace gesso::tool {
namespace {

using Bytes = std::span<const std::uint8_t>;

enum class FileKind { Image, Trace, Map, Sheet, Svg };

/// By content. It is generous, so that a damaged file gets its own reader's message.
Result<FileKind> kindOf(Bytes bytes, const std::string& path) {
  if (codec::isImage(bytes)) return FileKind::Image;
  if (svg::isSvg(bytes) || path.ends_with(".svg") || path.ends_with(".svgz")) return FileKind::Svg;
  if (maps::isXml(bytes) || path.ends_with(".tmj")) return FileKind::Map;
  const std::string_view text = os::asText(bytes);
  if (isGzip(bytes) || text.find("\"canvas-trace\"") != std::string_view::npos) return FileKind::Trace;
  const Error unknown{
      path +
      ": is not a canvas trace, a Tiled map, a sprite sheet, an SVG file or a PNG, JPEG, GIF, BMP or WebP image"};
  if (!text.empty() && text.substr(0, 4096).find('{') == std::string_view::npos) return unknown;

  // One telling key saves parsing the file twice.
  const bool hasTiles = text.find("\"tilewidth\"") != std::string_view::npos;
  const bool hasFrame = text.find("\"frame\"") != std::string_view::npos;
  if (hasTiles != hasFrame) return hasTiles ? FileKind::Map : FileKind::Sheet;

  const Result<JsonTree> tree = assets::catchError([&] { return assets::parseJson(bytes, path); });
  if (!tree) return tree.error();
  const Json root(*tree);
  if (root["tilewidth"] || root["orientation"]) return FileKind::Map;
  if (root["frames"].first().is(JsonType::Array)) return FileKind::Trace;
  if (root["frames"] || root["textures"]) return FileKind::Sheet;
  return unknown;
}

/// Checks the size, draws without smoothing, and saves.
template <typename Draw>
Result<void> writePicture(const Options& options, Vec2 size, const char* advice, const Draw& draw) {
  const auto width = static_cast<std::int64_t>(std::ceil(size.x));
  const auto height = static_cast<std::int64_t>(std::ceil(size.y));
  if (const Result<void> fits = checkImageSize(width, height); !fits)
    return Error{options.input + ": the picture of " + fits.error().message + advice};
  Canvas canvas = makeCanvas(static_cast<int>(width), static_cast<int>(height), options);
  canvas.setImageSmoothingEnabled(false);
  draw(canvas);
  if (Result<void> apart = checkOutputIsNoInput(options); !apart) return apart;
  return canvas.savePng(options.output);
}

Result<void> renderMap(Bytes bytes, const Options& options) {
  const Result<TileMap> map = decodeMap(bytes, options.input);
  if (!map) return map.error();
  const Rect view = options.view.value_or(map->bounds());
  return writePicture(options, view.size(), "; choose a part with --view", [&](Canvas& canvas) {
    canvas.translate(-view.x, -view.y);
    map->draw(canvas, {.time = options.time.value_or(0), .parallax = false});
  });
}

Result<void> renderSheet(Bytes bytes, const Options& options) {
  const Result<SpriteSheet> sheet = decodeSheet(bytes, options.input);
  if (!sheet) return sheet.error();
  const std::span<const SheetFrame> own =
      sheet->frames().first(std::ranges::count(sheet->frames(), 0, &SheetFrame::pack));
  Vec2 size;
  for (const SheetFrame& frame : own) size = {size.x + frame.size.x, std::max(size.y, frame.size.y)};
  return writePicture(options, size, "", [&](Canvas& canvas) {
    Vec2 corner;
    for (int frame = 0; frame < std::ssize(own); corner.x += own[frame++].size.x)
      sheet->draw(canvas, frame, corner, {.pivot = Vec2{}});
  });
}

Result<void> renderSvg(Bytes bytes, const Options& options) {
  const Result<Svg> picture = decodeSvg(bytes, options.input);
  if (!picture) return picture.error();
  const auto whole = [](double side) { return std::max(1.0, std::round(side)); };
  const Vec2 size = options.size.value_or(Vec2{whole(picture->size().x), whole(picture->size().y)});
  return writePicture(options, size, "; choose a smaller one with --size",
                      [&](Canvas& canvas) { picture->draw(canvas, {0, 0, size.x, size.y}); });
}

Result<void> renderTrace(Bytes bytes, const Options& options) {
  const Result<Trace> trace = decodeTrace(bytes, options.input);
  if (!trace) return trace.error();
  Canvas canvas = makeCanvas(trace->width(), trace->height(), options);
  trace->play(canvas);
  if (Result<void> apart = checkOutputIsNoInput(options); !apart) return apart;
  return canvas.savePng(options.output);
}

}  // namespace

Result<void> render(const Options& options) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(options.input, codec::maxFileBytes);
  if (!bytes) return bytes.error();
  const Result<FileKind> kind = kindOf(*bytes, options.input);
  if (!kind) return kind.error();
  if (options.size && *kind != FileKind::Svg) return Error{options.input + ": is not SVG, and --size is for SVG files"};
  if (*kind == FileKind::Map) return renderMap(*bytes, options);
  if (options.view || options.time) return Error{options.input + ": is not a map, and --view and --time are for maps"};
  if (*kind == FileKind::Svg) return renderSvg(*bytes, options);
  if (*kind == FileKind::Sheet) return renderSheet(*bytes, options);
  if (*kind == FileKind::Trace) return renderTrace(*bytes, options);
  const Result<ImageData> pixels = decodeImageData(*bytes, options.input);
  if (!pixels) return pixels.error();
  return savePng(*pixels, options.output);
}

}  // namespace gesso::tool
