// Reads the JSON of Aseprite and of TexturePacker, whose dialects for PixiJS and Phaser add a few fields.

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <list>
#include <set>

#include "engine/documents/linked_files.hpp"
#include "engine/sprites/frame_numbers.hpp"
#include "engine/sprites/sheet_data.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"

namespace gesso {
namespace {

using namespace assets;

constexpr int maxRepeat = 65'535;

/// With its clip, which may show each frame twice.
std::size_t bytesOfTag(std::size_t frames) {
  return sizeof(SheetTag) + sizeof(FlipbookClip) + frames * (sizeof(int) + 2 * (sizeof(GridCell) + sizeof(double)));
}

Vec2 readPoint(const Fields& point) { return {point.number("x"), point.number("y")}; }

Vec2 readSize(const Fields& size) {
  return {1.0 * size.integer("w", 0, maxImageSide), 1.0 * size.integer("h", 0, maxImageSide)};
}

Rect readRect(const Fields& rect) {
  const Vec2 corner = readPoint(rect);
  const Vec2 size = readSize(rect);
  return {corner.x, corner.y, size.x, size.y};
}

bool isInside(const Rect& part, Vec2 size) {
  return part.x >= 0 && part.y >= 0 && part.width >= 0 && part.height >= 0 && part.right() <= size.x &&
         part.bottom() <= size.y;
}

/// Exports often name the image by a path that was right only on the artist's machine, or before both were renamed.
std::string findImage(const std::string& sheet, std::string_view named, bool isOnlyImage) {
  const std::size_t dot = sheet.find_last_of("./");
  std::string namesake = sheet.substr(0, dot != std::string::npos && sheet[dot] == '.' ? dot : sheet.size()) + ".png";
  if (named.empty()) return namesake;
  std::string asNamed = linkedPath(sheet, named);
  if (named.starts_with("data:") || os::isFile(asNamed)) return asNamed;
  std::string beside = linkedPath(sheet, named.substr(named.find_last_of("/\\") + 1));
  return isOnlyImage && !os::isFile(beside) && os::isFile(namesake) ? namesake : beside;
}

class SheetReader {
 public:
  SheetData read(std::span<const std::uint8_t> bytes, std::string_view path) {
    readPack(bytes, std::string(path));
    if (sheet_.frames.empty()) fail(path, "has no frames");
    const Fields& root = packs_.front().root;
    if (root.has("meta")) {
      const Fields meta(root["meta"], root.place());
      sheet_.scale = meta.number("scale", 1);
      readTags(meta);
      for (Json slice = meta.firstOf("slices"); slice; slice = slice.next())
        readSlice(meta.inner(slice, "slice " + inQuotes(slice["name"].text())));
      readOtherPacks(meta);
    }
    // An animation may use frames of any pack.
    for (const Pack& pack : packs_) readAnimations(pack.root);
    for (const SheetTag& tag : sheet_.tags) sheet_.clips.push_back(clipOfTag(sheet_, tag));
    sheet_.clips.push_back(clipOfEveryFrame(sheet_));
    return std::move(sheet_);
  }

 private:
  struct Pack {
    Pack(std::span<const std::uint8_t> bytes, const std::string& path)
        : tree(parseJson(bytes, path)), root(Json(tree), path) {}
    JsonTree tree;
    Fields root;
  };

  void readPack(std::span<const std::uint8_t> bytes, const std::string& path) {
    const Pack& pack = packs_.emplace_back(bytes, path);
    const Fields& root = pack.root;
    files_.countBytes(root, std::span(pack.tree.nodes).size_bytes());
    if (!root.has("textures")) return readFrames(root, path, root["meta"]["image"].text(), true);
    for (Json page = root.firstOf("textures"); page; page = page.next())
      readFrames(root.inner(page, "\"textures\""), path, page["image"].text(), !root.firstOf("textures").next());
  }

  void readOtherPacks(const Fields& meta) {
    const std::string& path = meta.place();
    std::set<std::optional<std::string>> seen;
    if (os::isFile(path)) seen.insert(os::realPath(path));
    for (Json name = meta.firstOf("related_multi_packs"); name; name = name.next()) {
      const std::string other = linkedPath(path, name.text());
      if (seen.insert(os::realPath(other)).second) readPack(files_.read(meta, other), other);
    }
  }

  void readFrames(const Fields& page, const std::string& path, std::string_view imageName, bool isOnlyImage) {
    const Json frames = page["frames"];
    if (!frames.isContainer()) page.fail(R"(is not a sprite sheet: it has no "frames")");
    const Image image = files_.image(page, findImage(path, imageName, isOnlyImage));
    for (Json each = frames.first(); each; each = each.next()) {
      const std::string_view name =
          frames.is(JsonType::Object) ? std::exchange(each, each.next()).text() : each["filename"].text();
      readFrame(page.inner(each, "frame " + (name.empty() ? std::to_string(sheet_.frames.size()) : inQuotes(name))),
                name, image);
    }
  }

  void readFrame(const Fields& fields, std::string_view name, const Image& image) {
    files_.countBytes(fields, 2 * (sizeof(SheetFrame) + name.size()));
    SheetFrame frame{.name = std::string(name), .image = image, .rotated = fields.flag("rotated")};
    Rect stored = readRect(fields.member("frame"));
    frame.trimmed = fields.has("spriteSourceSize") ? readRect(fields.member("spriteSourceSize"))
                                                   : Rect{0, 0, stored.width, stored.height};
    // Aseprite's inner padding is part of "frame". Other packers give the untrimmed size in "spriteSourceSize".
    const double padding = (stored.width - frame.trimmed.width) / 2;
    if (padding > 0 && stored.height - frame.trimmed.height == 2 * padding) stored = stored.grown(-padding);
    frame.trimmed = {frame.trimmed.x, frame.trimmed.y, stored.width, stored.height};
    frame.size = fields.has("sourceSize") ? readSize(fields.member("sourceSize")) : stored.size();
    frame.source = frame.rotated ? Rect{stored.x, stored.y, stored.height, stored.width} : stored;
    if (!isInside(frame.source, {1.0 * image.width(), 1.0 * image.height()})) {
      fields.fail("is not inside its image of " + std::to_string(image.width()) + " x " +
                  std::to_string(image.height()) + " pixels");
    }
    for (const char* key : {"anchor", "pivot"}) {
      if (fields.has(key)) frame.pivot = readPoint(fields.member(key));
    }
    frame.duration = fields.number("duration", 100) / 1000;
    if (frame.duration < 0 || frame.duration > 3600) fields.fail(R"("duration" must be from 0 to 3,600,000 ms)");
    frame.pack = static_cast<int>(packs_.size()) - 1;
    readBorders(fields, frame);
    sheet_.frameByName.emplace(name, sheet_.frames.size());
    sheet_.frames.push_back(std::move(frame));
  }

  /// A frame with nine-slice borders is also a slice of the same name.
  void readBorders(const Fields& fields, const SheetFrame& frame) {
    Rect center;
    if (fields.has("scale9Borders")) {
      center = readRect(fields.member("scale9Borders"));
    } else if (fields.has("borders")) {
      const Fields borders = fields.member("borders");
      center = {borders.number("left"), borders.number("top")};
      center.width = frame.size.x - center.x - borders.number("right");
      center.height = frame.size.y - center.y - borders.number("bottom");
    } else {
      return;
    }
    addSlice(fields, {frame.name, static_cast<int>(sheet_.frames.size()), {0, 0, frame.size.x, frame.size.y}, center});
  }

  void readTags(const Fields& meta) {
    std::vector<Fields> tags;
    std::vector<TagRange> ranges;
    for (Json each = meta.firstOf("frameTags"); each; each = each.next()) {
      const Fields& tag = tags.emplace_back(meta.inner(each, "tag " + inQuotes(each["name"].text())));
      files_.countBytes(tag, sizeof tag + tag.place().size());
      const int from = tag.integer("from", 0, maxNumber);
      ranges.push_back({tag.text("name"), from, tag.integer("to", from, maxNumber)});
    }
    std::vector<std::string_view> names;
    for (const SheetFrame& frame : sheet_.frames) names.push_back(frame.name);
    numbers_ = numberFrames(names, ranges);
    for (std::size_t i = 0; i < tags.size(); ++i) readTag(tags[i], ranges[i]);
    if (!numbers_.doubt.empty()) warnOnce(meta.place() + ": " + numbers_.doubt);
  }

  void readTag(const Fields& fields, const TagRange& range) {
    const int direction = fields.choice("direction", {"forward", "reverse", "pingpong", "pingpong_reverse"});
    const int passes = fields.integer("repeat", 0, maxRepeat, 0);
    SheetTag tag{.name = std::string(fields.text("name")),
                 .pingPong = direction >= 2,
                 .passes = passes > 0 ? passes : forever,
                 .data = std::string(fields.text("data"))};
    for (auto each = numbers_.indices.lower_bound(range.from);
         each != numbers_.indices.end() && each->first <= range.to; ++each)
      tag.frames.push_back(each->second);
    files_.countBytes(fields, bytesOfTag(tag.frames.size()));
    if (tag.frames.empty()) return;
    if (std::ssize(tag.frames) <= range.to - range.from && numbers_.doubt.empty())
      numbers_.doubt = "the tag " + inQuotes(range.name) + " plays without its frames that were not exported";
    if (direction % 2 == 1) std::ranges::reverse(tag.frames);
    sheet_.addTag(std::move(tag));
  }

  void readAnimations(const Fields& root) {
    if (!root["animations"].is(JsonType::Object)) return;
    for (Json name = root["animations"].first(); name; name = name.next().next()) {
      const std::string place = "animation " + inQuotes(name.text());
      SheetTag tag{.name = std::string(name.text())};
      for (Json frame = name.next().first(); frame; frame = frame.next()) {
        const auto found = sheet_.frameByName.find(frame.text());
        if (found == sheet_.frameByName.end()) root.fail(place + ": there is no frame " + inQuotes(frame.text()));
        tag.frames.push_back(found->second);
      }
      files_.countBytes(root, bytesOfTag(tag.frames.size()));
      if (!tag.frames.empty()) sheet_.addTag(std::move(tag));
    }
  }

  void readSlice(const Fields& fields) {
    for (Json each = fields.firstOf("keys"); each; each = each.next()) {
      const Fields key(each, fields.place());
      const int number = key.integer("frame", 0, maxNumber, 0);
      const auto first = numbers_.indices.lower_bound(number);
      SheetSlice slice{.name = std::string(fields.text("name")),
                       .frame = first == numbers_.indices.end()
                                    ? std::max(number, static_cast<int>(sheet_.frames.size()))
                                    : first->second,
                       .bounds = readRect(key.member("bounds")),
                       .data = std::string(fields.text("data"))};
      if (key.has("center")) slice.center = readRect(key.member("center"));
      if (key.has("pivot")) slice.pivot = readPoint(key.member("pivot"));
      addSlice(fields, std::move(slice));
    }
  }

  void addSlice(const Fields& fields, SheetSlice slice) {
    files_.countBytes(fields, sizeof slice + slice.name.size() + slice.data.size());
    sheet_.slices.push_back(std::move(slice));
  }

  SheetData sheet_;
  FrameNumbers numbers_;
  LinkedFiles files_;
  std::list<Pack> packs_;
};

Result<SpriteSheet> readSheet(std::span<const std::uint8_t> bytes, std::string_view path, bool isFile) {
  return catchError([&] {
    const auto data = std::make_shared<SheetData>(SheetReader().read(bytes, path));
    data->origin = originOfDocument(bytes, path, isFile);
    if (isFile) os::noteLoaded(data->origin.file, SheetAccess::name, data);
    return SheetAccess::share(data);
  });
}

}  // namespace

Result<SpriteSheet> decodeSheet(std::span<const std::uint8_t> bytes, std::string_view path) {
  return readSheet(bytes, path, false);
}

Result<SpriteSheet> loadSheet(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, maxDocumentBytes);
  if (!bytes) return bytes.error();
  return readSheet(*bytes, found, true);
}

}  // namespace gesso
