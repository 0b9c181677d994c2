#include "sim/state/saved_text.hpp"

#include "sim/core/parse_number.hpp"
#include "sim/core/utf8.hpp"
#include "sim/core/words.hpp"
#include "sim/state/text_writer.hpp"
#include "sim/state/type_names.hpp"

#include <algorithm>
#include <cstring>

namespace gesso::detail {
namespace {

constexpr std::size_t maxTextBytes = std::size_t{256} << 20;

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
bool startsComment(const char* at, const char* end) {
  return *at == '#' || *at == ';' || (*at == '/' && at + 1 < end && at[1] == '/');
}

/// Past spaces, line ends and comments.
const char* skipBlank(const char* at, const char* end, bool& sawComment) {
  for (; at < end; ++at) {
    if (isBlank(*at)) continue;
    if (!startsComment(at, end)) break;
    sawComment = true;
    while (at + 1 < end && at[1] != '\n' && at[1] != '\r') ++at;
  }
  return at;
}

}  // namespace

class SavedText::Parser {
 public:
  Parser(SavedText& tree, SavedNode& root, std::string_view text)
      : tree_(tree), at_(text.data()), end_(text.data() + text.size()), open_{{&root, 0}} {}

  Result<void> readHeading() {
    skip();
    std::string words;
    for (const char c : takeBare()) {
      if (!isBlank(c)) words += c;
    }
    constexpr std::string_view signature = "gessostate";
    const std::optional<int> format =
        words.starts_with(signature) ? gesso::parseNumber<int>(words.substr(signature.size())) : std::nullopt;
    if (format.value_or(0) < 1) return Error{": is not a saved state"};
    if (*format > saveFormat) return Error{": was saved by a newer version of gesso"};
    tree_.format_ = *format;
    return {};
  }

  /// Up to the closing line if there must be one, and otherwise to the end.
  Result<void> readLines(bool closed) {
    while (skip()) {
      const char* const start = at_;
      const std::size_t reach = std::min<std::size_t>(end_ - at_, maxPathBytes + 256);
      const auto* const lineEnd = static_cast<const char*>(std::memchr(at_, tree_.lineEnd_, reach));
      const auto* const equals = static_cast<const char*>(std::memchr(at_, '=', lineEnd ? lineEnd - at_ : reach));
      if (!equals || (*start == 'e' && isClosingLine())) {
        if (!isClosingLine())
          return at_ + reach == end_ && !lineEnd ? cutShort() : fail(start, "expected PATH = VALUE");
        takeBare();
        return skip() ? fail(at_, "there is more after the line \"end\"") : Result<void>();
      }
      const std::string_view path = trimmed({start, static_cast<std::size_t>(equals - start)});
      // The limit on a path also bounds how deep the tree is.
      if (path.empty() || path.size() > maxPathBytes) return fail(start, "expected PATH = VALUE");
      at_ = equals + 1;
      const Result<std::string_view> value = takeValue();
      if (!value) return value.error();
      nodeAt(path).setValue(*value);
    }
    return closed ? cutShort() : Result<void>();
  }

 private:
  /// A node of the path before, and where its part of that path ends.
  struct Open {
    SavedNode* node;
    std::size_t end;
  };

  /// False at the end of the text.
  bool skip() {
    at_ = skipBlank(at_, end_, tree_.hasComments_);
    return at_ < end_;
  }

  Error fail(const char* at, std::string_view cause) const {
    return {':' + std::to_string(tree_.lineOf(at)) + ": " + std::string(cause)};
  }
  Error cutShort() const { return {": is cut short at line " + std::to_string(tree_.lineOf(end_))}; }

  bool isClosingLine() {
    const char* const start = at_;
    const bool closing = takeBare() == "end";
    at_ = start;
    return closing;
  }

  /// The rest of the line, up to any comment.
  std::string_view takeBare() {
    const char* const start = at_;
    while (at_ < end_ && *at_ != '\n' && *at_ != '\r' && !startsComment(at_, end_)) ++at_;
    return trimmed({start, static_cast<std::size_t>(at_ - start)});
  }

  Result<std::string_view> takeValue() {
    while (at_ < end_ && (*at_ == ' ' || *at_ == '\t')) ++at_;
    const char* const start = at_;
    if (at_ == end_ || (*at_ != '"' && *at_ != '[')) return takeBare();
    if (*at_++ == '"') {
      for (; at_ < end_ && *at_ != '"'; ++at_) {
        if (*at_ == tree_.lineEnd_) return fail(start, "the string has no closing quote");
        if (*at_ == '\\' && at_ + 1 < end_ && at_[1] != tree_.lineEnd_) ++at_;
      }
    } else {
      for (; skip() && *at_ != ']'; ++at_) {
        if (*at_ == '=') return fail(start, "the list has no closing bracket");
      }
    }
    if (at_ == end_) return cutShort();
    const std::string_view value(start, ++at_ - start);
    if (!takeBare().empty()) return fail(at_, "there is more after the value");
    return value;
  }

  /// A new node for the last part of `path`, under those that it shares with the path before.
  SavedNode& nodeAt(std::string_view path) {
    while (open_.size() > 1) {
      const std::size_t end = open_.back().end;
      if (end < path.size() && (path[end] == '.' || path[end] == '[') && path.starts_with(previous_.substr(0, end)))
        break;
      open_.pop_back();
    }
    previous_ = path;
    for (std::string_view rest = path.substr(open_.back().end); !rest.empty();) {
      SavedNode& node = tree_.makeNode(takePathPart(rest));
      open_.back().node->add(node);
      open_.push_back({&node, path.size() - rest.size()});
    }
    return *open_.back().node;
  }

  SavedText& tree_;
  const char* at_;
  const char* end_;
  std::vector<Open> open_;
  std::string_view previous_;
};

Result<void> SavedText::parse(std::string_view text) {
  if (text.size() > maxTextBytes) return Error{": is larger than the limit of 256 MiB"};
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return Error{": is UTF-16; save it as UTF-8"};
  text = withoutByteOrderMark(text);
  text_ = text;
  if (text.find('\n') == std::string_view::npos) lineEnd_ = '\r';
  Parser parser(*this, root_, text);
  if (Result<void> heading = parser.readHeading(); !heading) return heading;
  return parser.readLines(true);
}

void SavedText::addLines(SavedNode& root, std::string lines) {
  const char lineEnd = std::exchange(lineEnd_, '\n');
  const Result<void> read = Parser(*this, root, keep(std::move(lines))).readLines(false);
  GESSO_ASSERT(read, "gesso cannot read lines that it wrote");
  lineEnd_ = lineEnd;
}

SavedNode& SavedText::makeNode(std::string_view key) {
  if (freeInBlock_ == 0) {
    freeInBlock_ = std::size_t{64} << std::min<std::size_t>(blocks_.size(), 12);
    blocks_.emplace_back(new SavedNode[freeInBlock_]);
    nextNode_ = blocks_.back().get();
  }
  --freeInBlock_;
  SavedNode& node = *nextNode_++ = {};
  node.setKey(key);
  return node;
}

int SavedText::lineOf(const char* at) const {
  if (std::less<>()(at, text_.data()) || std::less<>()(text_.data() + text_.size(), at)) return 0;
  return 1 + static_cast<int>(std::count(text_.data(), at, lineEnd_));
}

std::string_view takePathPart(std::string_view& path) {
  if (path.starts_with('.')) path.remove_prefix(1);
  std::size_t end = std::min<std::size_t>(1, path.size());
  while (end < path.size() && path[end] != '.' && path[end] != '[') ++end;
  const std::string_view part = trimmed(path.substr(0, end));
  path.remove_prefix(end);
  return part;
}

std::string_view takeCompactItem(std::string_view& items) {
  const char* const end = items.data() + items.size();
  bool sawComment = false;
  const char* const start = skipBlank(items.data(), end, sawComment);
  const char* at = start;
  while (at < end && *at != ',' && *at != ']' && !isBlank(*at) && !startsComment(at, end)) ++at;
  const char* next = skipBlank(at, end, sawComment);
  if (next < end && *next != ',' && *next != ']') {
    // With no comma between them, two items make one that is no number.
    while (next < end && *next != ',' && *next != ']') ++next;
    at = next;
  }
  if (next < end && *next == ',') next = skipBlank(next + 1, end, sawComment);
  items = next == end || *next == ']' ? std::string_view() : std::string_view(next, end - next);
  return {start, static_cast<std::size_t>(at - start)};
}

}  // namespace gesso::detail
