#include "canvas/bitmap_font/descriptor.hpp"

#include <pugixml.hpp>

#include <algorithm>

#include "canvas/encoding/json_tree.hpp"
#include "sim/core/bytes.hpp"
#include "sim/core/parse_number.hpp"
#include "sim/core/utf8.hpp"
#include "system/file.hpp"

namespace gesso::bitmap_font {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view notBmFont =
    "is not a BMFont file in the text, XML or binary form; export it as one of those, or use loadFont for a TTF and "
    "loadGridFont for an image";

/// A line of the text form, or an element of the XML.
class Tag {
 public:
  explicit Tag(std::string_view name) : name_(name) {}

  void add(std::string_view key, std::string_view value) { attributes_.emplace_back(key, value); }

  /// Tools add tags and attributes of their own, which are skipped.
  Result<void> addTo(Descriptor& font) {
    if (name_ == "info") {
      font.face = text("face");
      font.size = number("size", 0);
      font.charset = flag("unicode") ? "" : text("charset");
      font.outline = number("outline", 0);
    } else if (name_ == "common") {
      font.lineHeight = number("lineHeight");
      font.base = number("base", font.lineHeight);
      font.scaleW = number("scaleW", 0);
      font.scaleH = number("scaleH", 0);
      font.packed = flag("packed");
      font.alphaChnl = number("alphaChnl", Descriptor::Glyph);
    } else if (name_ == "page") {
      font.pages[number("id", 0)] = text("file");
    } else if (name_ == "chars") {
      font.count = parseNumber<int>(text("count")).value_or(0);
    } else if (name_ == "char") {
      font.chars.push_back({character("id"), number("x"), number("y"), number("width"), number("height"),
                            number("xoffset", 0), number("yoffset", 0), number("xadvance"), number("page", 0),
                            number("chnl", 0)});
    } else if (name_ == "kerning") {
      font.kernings.push_back({character("first"), character("second"), number("amount")});
    }
    if (!error_.empty()) return Error{std::string(name_) + ' ' + error_};
    return {};
  }

 private:
  std::string_view text(std::string_view key) const {
    const auto found = std::ranges::find(attributes_, key, &Attribute::first);
    return found == attributes_.end() ? std::string_view() : found->second;
  }

  /// fontbm's XML has words.
  bool flag(std::string_view key) const { return text(key) == "1" || text(key) == "true"; }

  /// Some tools write fractions.
  double rounded(std::string_view key, double least, double most) {
    const std::optional<double> value = parseNumber<double>(text(key));
    if (value && *value >= least && *value <= most) return std::round(*value);
    if (!error_.empty()) return 0;
    error_ = text(key).empty() ? "has no " + std::string(key)
                               : "has " + std::string(key) + '=' + inQuotes(text(key)) + ", which is " +
                                     (value ? "out of range" : "not a number");
    return 0;
  }
  int number(std::string_view key) { return static_cast<int>(rounded(key, -65535, 65535)); }
  int number(std::string_view key, int otherwise) { return text(key).empty() ? otherwise : number(key); }
  /// -1 is the glyph for missing characters.
  char32_t character(std::string_view key) {
    return static_cast<char32_t>(static_cast<std::int64_t>(rounded(key, -1, 0xffffffff)));
  }

  using Attribute = std::pair<std::string_view, std::string_view>;
  std::string_view name_;
  std::vector<Attribute> attributes_;
  std::string error_;
};

/// Removes from `rest` what comes before the first of `stops`.
std::string_view takeUntil(std::string_view& rest, std::string_view stops) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(stops));
  rest.remove_prefix(taken.size());
  return taken;
}

void skipBlanks(std::string_view& rest) { rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size())); }

/// No tool escapes a quote, so one ends a value only at the end of a word: `letter="""`.
std::string_view takeValue(std::string_view& rest) {
  if (!rest.starts_with('"')) return takeUntil(rest, blanks);
  const auto endsValue = [&](std::size_t at) {
    return rest[at] == '"' && (at + 1 == rest.size() || blanks.find(rest[at + 1]) != std::string_view::npos);
  };
  std::size_t end = 1;
  while (end < rest.size() && !endsValue(end)) ++end;
  const std::string_view value = rest.substr(1, end - 1);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return value;
}

Tag tagOfLine(std::string_view line) {
  skipBlanks(line);
  Tag tag(takeUntil(line, blanks));
  for (skipBlanks(line); !line.empty(); skipBlanks(line)) {
    const std::string_view key = takeUntil(line, "= \t");
    if (!line.starts_with('=')) continue;
    line.remove_prefix(1);
    tag.add(key, takeValue(line));
  }
  return tag;
}

Error errorAt(std::span<const std::uint8_t> bytes, std::size_t offset, const std::string& cause) {
  const auto line = std::ranges::count(bytes.first(std::min(offset, bytes.size())), '\n') + 1;
  return {"line " + std::to_string(line) + ": " + cause};
}

Result<void> readTextForm(std::span<const std::uint8_t> bytes, Descriptor& font) {
  for (std::string_view rest = withoutByteOrderMark(os::asText(bytes)); !rest.empty();) {
    const std::size_t offset = bytes.size() - rest.size();
    const Result<void> added = tagOfLine(takeUntil(rest, "\r\n")).addTo(font);
    if (!added) return errorAt(bytes, offset, added.error().message);
    if (!rest.empty()) rest.remove_prefix(1);
  }
  return {};
}

Result<void> readXmlForm(std::span<const std::uint8_t> bytes, Descriptor& font) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result)
    return errorAt(bytes, result.offset, std::string("is not valid XML: ") + result.description());
  std::vector<pugi::xml_node> nodes;
  for (const pugi::xml_node part : document.document_element()) {
    nodes.push_back(part);
    for (const pugi::xml_node item : part) nodes.push_back(item);
  }
  for (const pugi::xml_node node : nodes) {
    Tag tag(node.name());
    for (const pugi::xml_attribute attribute : node.attributes()) tag.add(attribute.name(), attribute.value());
    const Result<void> added = tag.addTo(font);
    if (!added) return errorAt(bytes, node.offset_debug(), added.error().message);
  }
  return {};
}

/// One block of the binary form.
class Block {
 public:
  explicit Block(ByteSpan bytes) : reader_(bytes) {}

  /// Whether it held whole records.
  bool addTo(Descriptor& font, int type) {
    if (type == 1) readInfo(font);
    if (type == 2) readCommon(font);
    while (type == 3 && more()) font.pages.emplace(static_cast<int>(font.pages.size()), name());
    while (type == 4 && more())
      font.chars.push_back(
          {character(), word(), word(), word(), word(), signedWord(), signedWord(), signedWord(), byte(), byte()});
    while (type == 5 && more()) font.kernings.push_back({character(), character(), signedWord()});
    return reader_.ok();
  }

 private:
  // The documentation counts bits from the highest, and some tools from the lowest, so flags are taken from both ends.
  void readInfo(Descriptor& font) {
    font.size = signedWord();
    const bool unicode = (byte() & 0x42) != 0;
    const int charset = byte();
    if (!unicode) font.charset = charset == 0 ? "ANSI" : std::to_string(charset);
    reader_.take(9);  // stretchH, aa, padding and spacing.
    font.outline = byte();
    font.face = name();
  }

  void readCommon(Descriptor& font) {
    font.lineHeight = word();
    font.base = word();
    font.scaleW = word();
    font.scaleH = word();
    reader_.take(2);  // pages.
    font.packed = (byte() & 0x81) != 0;
    font.alphaChnl = byte();
  }

  bool more() const { return reader_.ok() && reader_.left() > 0; }
  int byte() { return static_cast<int>(reader_.fixed(1)); }
  int word() { return static_cast<int>(reader_.fixed(2)); }
  int signedWord() { return static_cast<std::int16_t>(reader_.fixed(2)); }
  char32_t character() { return static_cast<char32_t>(reader_.fixed(4)); }
  std::string name() {
    const std::string_view rest = os::asText(reader_.rest());
    const std::string_view found = rest.substr(0, rest.find('\0'));
    reader_.take(found.size() + 1);
    return std::string(found);
  }

  ByteReader reader_;
};

Result<void> readBinaryForm(std::span<const std::uint8_t> bytes, Descriptor& font) {
  constexpr std::size_t mostPageNameBytes = 1 << 20;
  ByteReader file(bytes.subspan(3));
  if (const std::uint64_t version = file.fixed(1); version != 3)
    return Error{"is version " + std::to_string(version) +
                 " of binary BMFont; export it again as version 3, or as text"};
  while (file.left() > 0) {
    const std::size_t offset = bytes.size() - file.left();
    const auto type = static_cast<int>(file.fixed(1));
    const ByteSpan block = file.take(file.fixed(4));
    const std::string place = "byte " + std::to_string(offset) + ": block " + std::to_string(type);
    if (!file.ok()) return Error{place + " goes on past the end of the file"};
    if (type == 3 && (block.size() > mostPageNameBytes || !font.pages.empty()))
      return Error{place + " names too many pages"};
    if (!Block(block).addTo(font, type)) return Error{place + " ends inside a record"};
  }
  return {};
}

Result<void> readAnyForm(std::span<const std::uint8_t> bytes, Descriptor& font) {
  const std::string_view text = os::asText(bytes);
  if (text.starts_with("BMF")) return readBinaryForm(bytes, font);
  // Past white space, and a byte order mark of UTF-8 or UTF-16.
  const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10));
  if (first != std::string_view::npos && text[first] == '<') return readXmlForm(bytes, font);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return Error{"is UTF-16 text; save it as UTF-8"};
  return readTextForm(bytes, font);
}

}  // namespace

Result<Descriptor> readDescriptor(std::span<const std::uint8_t> bytes) {
  Descriptor font;
  if (const Result<void> read = readAnyForm(bytes, font); !read) return read.error();
  if (font.lineHeight < 0 && font.chars.empty()) return Error{std::string(notBmFont)};
  if (font.lineHeight <= 0) return Error{"has no lineHeight above 0"};
  if (font.chars.empty()) return Error{"has no characters"};
  if (font.chars.size() > maxGlyphs) return Error{"is over the limit of 65,536 characters"};
  return font;
}

}  // namespace gesso::bitmap_font
