#include "canvas/svg/document.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "canvas/encoding/data_url.hpp"
#include "canvas/encoding/gzip.hpp"
#include "canvas/svg/values.hpp"
#include "system/file.hpp"

namespace gesso::svg {
namespace {

constexpr std::ptrdiff_t maxTagsAndAttributes = 4'000'000;
constexpr std::size_t maxExpandedBytes = 16 << 20;
constexpr int maxEntityDepth = 16;
constexpr std::size_t maxReadings = 500'000;
constexpr std::size_t maxWork = 2 * maxFileBytes;
constexpr std::size_t maxWarnings = 32;

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view localName(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

bool isSvg(std::span<const std::uint8_t> bytes) {
  std::string start(65536, '\0');
  start.resize(isGzip(bytes) ? GzipReader(bytes).read(start) : os::asText(bytes).copy(start.data(), start.size()));
  // What was parsed before an error stays, so the start of a file is enough.
  pugi::xml_document xml;
  xml.load_buffer(start.data(), start.size());
  const std::size_t first = start.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10));
  return first != nowhere && start[first] == '<' && localName(xml.document_element().name()) == "svg";
}

std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 40);
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  std::string start(text.substr(0, size));
  std::ranges::replace_if(start, [](unsigned char c) { return c < ' '; }, ' ');
  return '"' + start + (size < text.size() ? "...\"" : "\"");
}

std::string_view Element::operator[](std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Setting::name);
  return found == attributes.end() ? std::string_view() : found->value;
}

bool Element::has(std::string_view attribute) const {
  return std::ranges::find(attributes, attribute, &Setting::name) != attributes.end();
}

Document::Document(std::span<const std::uint8_t> bytes, std::string_view path)
    : bytes_(bytes), path_(path), xml_(std::make_unique<pugi::xml_document>()) {
  if (isGzip(bytes_)) unzip();
  if (!failed()) parse();
}

Document::~Document() = default;

void Document::unzip() {
  GzipReader reader(bytes_);
  std::string text;
  std::array<char, 16384> piece;
  while (const std::size_t size = text.size() > maxFileBytes ? 0 : reader.read(piece)) text.append(piece.data(), size);
  if (!reader.error().empty()) fail(reader.error());
  bytes_ = os::asBytes(keep(std::move(text)));
}

void Document::parse() {
  if (bytes_.empty()) return fail("is empty");
  if (bytes_.size() > maxFileBytes) return fail("is over the limit of 64 MiB");
  // Each element and attribute takes many times its own length in memory.
  if (std::ranges::count(bytes_, '<') + std::ranges::count(bytes_, '=') > maxTagsAndAttributes)
    return fail("is over the limit of 4,000,000 XML tags and attributes");
  const pugi::xml_parse_result result =
      xml_->load_buffer(bytes_.data(), bytes_.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_pi);
  hasLines_ = result.encoding == pugi::encoding_utf8;
  if (result.status == pugi::status_no_document_element) return fail("is not SVG, as it has no XML element");
  if (!result) return fail(placeOf(result.offset) + "is not valid XML: " + result.description());

  const pugi::xml_node root = xml_->document_element();
  const std::string_view name = root.name();
  if (localName(name) != "svg") return fail("is not SVG, as its root element is " + excerpt(name));
  prefix_ = name.substr(0, name.find(':') + 1);
  for (const pugi::xml_node node : xml_->children()) {
    if (node.type() == pugi::node_doctype) declareEntities(node.value());
    if (node.type() == pugi::node_pi && std::string_view(node.name()) == "xml-stylesheet")
      leaveOut("a style sheet outside the file");
  }
  add(root, nullptr, 1);
}

/// Illustrator writes namespaces and styles as entities, which pugixml leaves as they stand.
void Document::declareEntities(std::string_view doctype) {
  constexpr std::string_view keyword = "<!ENTITY";
  for (std::size_t at = doctype.find(keyword); at != nowhere; at = doctype.find(keyword)) {
    doctype.remove_prefix(at + keyword.size());
    const std::string_view name = takeWord(doctype);
    doctype = trimmed(doctype);
    if (!doctype.starts_with('"') && !doctype.starts_with('\'')) {
      leaveOut("an entity that is outside the file, or a parameter,");
      continue;
    }
    const std::string_view value = doctype.substr(1, doctype.find(doctype[0], 1) - 1);
    doctype.remove_prefix(value.size() + 1);
    if (value.find('<') != nowhere) leaveOut("an entity that holds elements");
    entities_.emplace(name, value);
  }
  // A bomb is refused wherever it is used.
  for (const auto& [name, value] : entities_) expanded(value);
}

void Document::appendExpanded(std::string_view text, int depth, std::string& out) {
  constexpr std::size_t longestName = 256;
  expandedBytes_ += text.size() + 1;
  if (expandedBytes_ > maxExpandedBytes) return fail("its entities expand to over the limit of 16 MiB");
  if (depth > maxEntityDepth) return fail("its entities form a cycle, or nest over the limit of 16 deep");
  for (std::size_t at = text.find('&'); at != nowhere && !failed(); at = text.find('&')) {
    out += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t end = text.substr(0, longestName).find(';');
    const auto entity = end == nowhere ? entities_.end() : entities_.find(text.substr(0, end));
    if (entity == entities_.end()) {
      out += '&';
      continue;
    }
    appendExpanded(entity->second, depth + 1, out);
    text.remove_prefix(end + 1);
  }
  out += text;
}

std::string_view Document::expanded(std::string_view text) {
  if (failed() || entities_.empty() || text.find('&') == nowhere) return text;
  std::string whole;
  appendExpanded(text, 0, whole);
  return keep(std::move(whole));
}

void Document::add(const pugi::xml_node& node, Element* parent, std::size_t depth) {
  const std::string_view name = node.name();
  if (const std::string_view prefix = name.substr(0, name.find(':') + 1);
      failed() || !(prefix.empty() || prefix == prefix_ || prefix == "svg:"))
    return;
  Element& element = elements_.emplace_back();
  element.name = localName(name);
  element.parent = parent;
  element.offset = node.offset_debug();
  if (depth > maxDepth) return fail(element, "is nested over the limit of 128 elements deep");
  if (elements_.size() > maxReadings) return fail("is over the limit of 500,000 elements");
  if (parent) parent->children.push_back(&element);

  for (const pugi::xml_attribute attribute : node.attributes()) {
    std::string_view key = attribute.name();
    if (key.ends_with(":href") && !node.attribute("href")) key = "href";
    if (key.find(':') == nowhere) element.attributes.push_back({key, trimmed(expanded(attribute.value()))});
    if (element.attributes.size() > 256) return fail(element, "is over the limit of 256 attributes");
  }
  if (const std::string_view id = element["id"]; !id.empty()) byId_.emplace(id, &element);
  if (element.name.starts_with("animate") || element.name == "set") leaveOut("animation");
  if (element.name == "script") leaveOut("<script>");
  if (element.name == "metadata" || element.name == "foreignObject") return;

  std::string text;
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) add(child, &element, depth + 1);
    if (element.name == "style" && (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata))
      text += expanded(child.value());
  }
  if (!text.empty()) element.text = keep(std::move(text));
}

const Element* Document::follow(std::string_view address) {
  if (address.empty() || failed()) return nullptr;
  work_ += address.size();  // Any number of shapes may inherit it.
  if (!address.starts_with('#')) {
    leaveOut(excerpt(address) + ", which is outside the file,");
    return nullptr;
  }
  auto found = byId_.find(address.substr(1));
  if (found == byId_.end()) {  // Tools write the spaces and the other alphabets of an id with percent escapes.
    const std::vector<std::uint8_t> id = *decodeDataUrl("," + std::string(address.substr(1)));
    found = byId_.find(os::asText(id));
  }
  if (found != byId_.end()) return found->second;
  warn("no element has the id " + excerpt(address.substr(1)));
  return nullptr;
}

bool Document::spendOn(const Element& element) {
  if (++readings_ > maxReadings) fail(element, "is over the limit of 500,000 elements, counting each use of one");
  constexpr std::size_t costOfChild = 16;
  std::size_t amount = element.children.size() * costOfChild;
  for (const std::vector<Setting>* settings : {&element.attributes, &element.declarations}) {
    // An image is decoded once.
    for (const Setting& setting : *settings)
      amount += element.name == "image" && setting.name == "href" ? 1 : setting.name.size() + setting.value.size();
  }
  return spend(element, amount);
}

bool Document::spend(const Element& element, std::size_t amount) {
  if (failed()) return false;
  work_ += amount;
  if (work_ > maxWork) fail(element, "is over the limit of 128 MiB of attributes and styles, counting each use of one");
  return !failed();
}

std::string Document::placeOf(std::ptrdiff_t offset) const {
  if (!hasLines_ || offset < 0) return {};
  const auto before = bytes_.first(std::min<std::size_t>(offset, bytes_.size()));
  return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ": ";
}

void Document::fail(std::string_view cause) {
  if (!failed()) error_ = Error{path_ + ": " + std::string(cause)};
}

void Document::fail(const Element& element, std::string_view cause) {
  if (!failed()) fail(placeOf(element.offset) + '<' + std::string(element.name.substr(0, 40)) + "> " += cause);
}

void Document::warn(std::string message) {
  if (warnings_.size() < maxWarnings && std::ranges::count(warnings_, message) == 0)
    warnings_.push_back(std::move(message));
}

void Document::leaveOut(std::string_view feature) { warn(std::string(feature) + " is left out"); }

void Document::ignoreInvalid(const Setting& setting) {
  warn(std::string(setting.name) + '=' + excerpt(setting.value) + " is not understood, and is ignored");
}

void Document::giveWarnings() const {
  for (const std::string& message : warnings_) warnOnce(path_ + ": " + message);
}

}  // namespace gesso::svg
