#pragma once

// An SVG file as a tree of elements, and what has been found wrong with it.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
class xml_node;      // NOLINT(readability-identifier-naming)
}  // namespace pugi

namespace gesso::svg {

inline constexpr std::size_t maxFileBytes = 64 << 20;
inline constexpr std::size_t maxDepth = 128;

/// Whether the root of this XML, gzipped or not, is named `svg`.
bool isSvg(std::span<const std::uint8_t> bytes);

/// An attribute, or a declaration of CSS.
struct Setting {
  std::string_view name;
  std::string_view value;
};

struct Element {
  std::string_view name;    ///< Without its prefix.
  std::string_view text{};  ///< Of a `<style>`.
  const Element* parent = nullptr;
  std::vector<const Element*> children{};
  std::vector<Setting> attributes{};
  std::vector<Setting> declarations{};  ///< From style sheets and `style`, with the strongest last.
  std::ptrdiff_t offset = 0;

  /// Without white space around it. Empty if it is absent.
  std::string_view operator[](std::string_view attribute) const;
  bool has(std::string_view attribute) const;
};

/// Reading never stops halfway: after the first `fail`, each step gives nothing, and the caller returns `error()`.
class Document {
 public:
  /// `bytes` must outlive it.
  Document(std::span<const std::uint8_t> bytes, std::string_view path);
  ~Document();

  /// In document order, so the root is first. Those of other vocabularies are absent.
  std::deque<Element>& elements() { return elements_; }
  /// The element that an address such as "#id" names. Null, and a warning, if it is outside the file or missing.
  const Element* follow(std::string_view address);
  /// A copy that lasts as long as the document.
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
  /// Counts one reading of the element, which references can repeat. False once the document has failed.
  bool spendOn(const Element& element);
  /// The same for `amount` steps of other work for it.
  bool spend(const Element& element, std::size_t amount);

  void fail(std::string_view cause);
  void fail(const Element& element, std::string_view cause);
  bool failed() const { return error_.has_value(); }
  const Error& error() const { return *error_; }

  void warn(std::string message);
  void leaveOut(std::string_view feature);
  void ignoreInvalid(const Setting& setting);
  /// A file that fails has only its error, so warnings wait for this.
  void giveWarnings() const;

 private:
  void unzip();
  void parse();
  void declareEntities(std::string_view doctype);
  void appendExpanded(std::string_view text, int depth, std::string& out);
  std::string_view expanded(std::string_view text);
  void add(const pugi::xml_node& node, Element* parent, std::size_t depth);
  std::string placeOf(std::ptrdiff_t offset) const;

  std::span<const std::uint8_t> bytes_;
  std::string path_;
  std::unique_ptr<pugi::xml_document> xml_;
  bool hasLines_ = true;     // Whether the parser's offsets are those of `bytes_`.
  std::string_view prefix_;  // The root's, with its colon.
  std::deque<Element> elements_;
  std::map<std::string_view, const Element*> byId_;
  std::map<std::string_view, std::string_view> entities_;
  std::deque<std::string> kept_;
  std::size_t expandedBytes_ = 0;
  std::size_t readings_ = 0;
  std::size_t work_ = 0;
  std::optional<Error> error_;
  std::vector<std::string> warnings_;
};

/// The start of `text`, on one line and in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace gesso::svg
