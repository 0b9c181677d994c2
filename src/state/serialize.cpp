#include <gesso/state/state.hpp>

#include "state/named_visitor.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <unordered_map>

namespace gesso::detail {
namespace {

constexpr std::string_view signature = "gesso state ";
constexpr std::string_view formatVersion = "1";
constexpr std::string_view closingLine = "end";
constexpr std::size_t maxBytes = std::size_t{256} << 20;
/// Items may have no line of their own, when they are empty or all their fields are new.
constexpr std::size_t maxItemsWithoutLines = 65536;
constexpr std::size_t maxPathLength = 4096;

struct Line {
  std::string_view value;
  int number = 0;
};
using Lines = std::unordered_map<std::string_view, Line>;

template <typename T>
bool parse(std::string_view text, T& value) {
  const char* const end = text.data() + text.size();
  if constexpr (std::is_floating_point_v<T>) {
    const auto result = fast_float::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end;
  } else {
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end;
  }
}

bool parse(std::string_view text, bool& value) {
  value = text == "true";
  return value || text == "false";
}

bool parse(std::string_view text, std::string& value) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return false;
  value.clear();
  for (text = text.substr(1, text.size() - 2); !text.empty();) {
    auto byte = static_cast<unsigned char>(text.front());
    if (byte == '\\') {
      if (text.size() < 4 || text[1] != 'x') return false;
      if (std::from_chars(&text[2], &text[3] + 1, byte, 16).ptr != &text[3] + 1) return false;
      text.remove_prefix(3);
    }
    value += static_cast<char>(byte);
    text.remove_prefix(1);
  }
  return true;
}

class Loader final : public NamedVisitor {
 public:
  explicit Loader(Lines lines) : lines_(std::move(lines)), itemsLeft_(lines_.size() + maxItemsWithoutLines) {
    loading = true;
  }

  void value(bool& value) override { load(value, "expected true or false"); }
  void value(std::int64_t& value) override { load(value, "expected a whole number"); }
  void value(std::uint64_t& value) override { load(value, "expected a whole number of 0 or more"); }
  void value(float& value) override { load(value, "expected a number"); }
  void value(double& value) override { load(value, "expected a number"); }
  void value(std::string& value) override { load(value, "expected a quoted string"); }

  void reject(const char* cause) override {
    if (error_.empty()) error_ = ":" + std::to_string(lineNumber_) + ": " + std::string(path()) + ": " + cause;
  }

  bool allowSize(std::uint64_t size) override {
    if (size > itemsLeft_) reject("the size is far more than the text holds");
    if (error_.empty()) itemsLeft_ -= size;
    return error_.empty();
  }

  const std::string& error() const { return error_; }

 private:
  template <typename T>
  void load(T& value, const char* expectation) {
    const auto found = lines_.find(path());
    if (found == lines_.end() || !error_.empty()) return;
    lineNumber_ = found->second.number;
    if (!parse(found->second.value, value)) reject(expectation);
  }

  Lines lines_;
  std::uint64_t itemsLeft_;
  int lineNumber_ = 1;
  std::string error_;
};

std::string_view takeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace

std::string serialize(StateView state) {
  return std::string(signature).append(formatVersion).append("\n").append(dump(state)).append(closingLine).append("\n");
}

Result<void> deserialize(std::string_view text, std::string_view name, StateView state) {
  const auto fail = [&](const std::string& cause) { return Error{std::string(name) + cause}; };
  if (text.size() > maxBytes) return fail(": is larger than the limit of 256 MB");
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  const std::string_view heading = takeLine(text);
  if (!heading.starts_with(signature)) return fail(": is not a saved state");
  if (heading.substr(signature.size()) != formatVersion) return fail(": was saved by a newer version of gesso");

  Lines lines;
  for (int number = 2;; ++number) {
    if (text.empty()) return fail(": is cut short at line " + std::to_string(number));
    const std::string_view line = takeLine(text);
    if (line == closingLine) break;
    // The limit on a path also bounds how deep a recursive type can be made to nest.
    const std::size_t equals = line.find(" = ");
    if (equals > maxPathLength) return fail(":" + std::to_string(number) + ": expected PATH = VALUE");
    lines[line.substr(0, equals)] = {line.substr(equals + 3), number};
  }

  Loader loader(std::move(lines));
  state.walk(state.object, loader);
  if (!loader.error().empty()) return fail(loader.error());
  return {};
}

}  // namespace gesso::detail
