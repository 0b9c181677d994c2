#include "state/named_visitor.hpp"
#include "base/format_number.hpp"

#include <cmath>

namespace gesso::detail {
namespace {

/// One name of a list such as "x_, GESSO_BASE(Base<1, 2>)", without the macro or a private member's underscore.
std::string_view nameAt(std::string_view names, std::size_t index) {
  std::size_t start = 0;
  std::size_t end = 0;
  for (int depth = 0; end < names.size(); ++end) {
    const char c = names[end];
    const bool arrow = c == '>' && end > 0 && names[end - 1] == '-';
    if (c == '(' || c == '<') ++depth;
    if (c == ')' || (c == '>' && !arrow)) --depth;
    if (c != ',' || depth > 0) continue;
    if (index-- == 0) break;
    start = end + 1;
  }
  std::string_view name = names.substr(start, end - start);
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ') || name.ends_with('_')) name.remove_suffix(1);
  constexpr std::string_view base = "GESSO_BASE(";
  if (!name.starts_with(base)) return name;
  // Only the class's own name, so that a save outlives a change in how it is spelt.
  name = name.substr(base.size(), name.find_first_of("<)") - base.size());
  name.remove_prefix(name.find_last_of(": ", name.find_last_not_of(' ')) + 1);
  return name.substr(0, name.find(' '));
}

}  // namespace

void NamedVisitor::enterField(std::string_view names, std::size_t index) {
  outerLengths_.push_back(path_.size());
  if (!path_.empty()) path_ += '.';
  if (names.empty()) {
    path_ += std::to_string(index);
  } else {
    path_ += nameAt(names, index);
  }
}

void NamedVisitor::enterItem(std::size_t index) {
  outerLengths_.push_back(path_.size());
  path_.append("[").append(std::to_string(index)).append("]");
}

void NamedVisitor::leave() {
  path_.resize(outerLengths_.back());
  outerLengths_.pop_back();
}

template <typename T>
void TextVisitor::number(T value) {
  if (skipLine()) return;
  if (std::isnan(static_cast<double>(value))) return line(path(), "nan");
  if constexpr (std::is_integral_v<T>) {
    line(path(), std::to_string(value));
  } else {
    line(path(), shortestText(value));
  }
}

void TextVisitor::value(std::int64_t& value) { number(value); }
void TextVisitor::value(std::uint64_t& value) { number(value); }
void TextVisitor::value(float& value) { number(value); }
void TextVisitor::value(double& value) { number(value); }

void TextVisitor::value(bool& value) {
  if (!skipLine()) line(path(), value ? "true" : "false");
}

void TextVisitor::value(std::string& value) {
  if (skipLine()) return;
  std::string quoted = "\"";
  for (const char c : value) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7f || c == '"' || c == '\\') {
      constexpr std::string_view hex = "0123456789abcdef";
      quoted += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    } else {
      quoted += c;
    }
  }
  line(path(), quoted + '"');
}

}  // namespace gesso::detail
