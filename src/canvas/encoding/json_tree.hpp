#pragma once

// JSON in two flat arrays: compact, in file order, and freed without recursion.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

enum class JsonType : std::uint8_t { Missing, Null, Boolean, Number, String, Array, Object };

struct JsonTree {
  struct Text {
    std::uint32_t start;
    std::uint32_t size;
  };
  struct Node {
    JsonType type;
    std::uint32_t end;  ///< The index after all that it contains. An object contains keys and values by turns.
    union {
      double number;  ///< 0 or 1 for a boolean.
      Text text;
    };
  };

  std::vector<Node> nodes;
  std::string strings;
};

/// A view of a value in a tree. Asking for something that is not there gives a `Missing` value.
class Json {
 public:
  Json() = default;
  explicit Json(const JsonTree& tree) : Json(&tree, 0, static_cast<std::uint32_t>(tree.nodes.size())) {}

  JsonType type() const { return index_ < limit_ ? node().type : JsonType::Missing; }
  bool is(JsonType expected) const { return type() == expected; }
  bool isContainer() const { return type() >= JsonType::Array; }
  explicit operator bool() const { return index_ < limit_; }

  /// 0 unless it is a number or true.
  double number() const { return is(JsonType::Number) || is(JsonType::Boolean) ? node().number : 0; }
  /// Empty unless it is a string.
  std::string_view text() const {
    return is(JsonType::String) ? std::string_view(tree_->strings).substr(node().text.start, node().text.size) : "";
  }

  /// The first value that it contains, and the one after it in its own container.
  Json first() const { return isContainer() ? Json(tree_, index_ + 1, node().end) : Json(); }
  Json next() const { return *this ? Json(tree_, node().end, limit_) : Json(); }

  Json operator[](std::string_view key) const {
    if (!is(JsonType::Object)) return {};
    Json at = first();
    while (at && at.text() != key) at = at.next().next();
    return at.next();
  }

 private:
  Json(const JsonTree* tree, std::uint32_t index, std::uint32_t limit) : tree_(tree), index_(index), limit_(limit) {}
  const JsonTree::Node& node() const { return tree_->nodes[index_]; }

  const JsonTree* tree_ = nullptr;
  std::uint32_t index_ = 0;
  std::uint32_t limit_ = 0;
};

/// The start of a user's text, in quotes, for a message.
inline std::string inQuotes(std::string_view text) {
  std::size_t size = text.size() < 60 ? text.size() : 60;
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  return '"' + std::string(text.substr(0, size)) + (size < text.size() ? "...\"" : "\"");
}

/// The cause for a message. The parser's own starts with a code, and may quote a long stretch of the file.
inline std::string describeJsonError(std::string_view message) {
  message.remove_prefix(message.find("] ") + 2);
  return "is not valid JSON: " + std::string(message.substr(0, message.find("; last read")).substr(0, 200));
}

}  // namespace gesso
