#include "engine/tweaks/tweak_file.hpp"

#include "sim/core/utf8.hpp"
#include "sim/core/words.hpp"

#include <algorithm>

namespace gesso {
namespace {

/// Parts of one line. Both are empty for a blank line or a comment.
struct Assignment {
  std::string_view name{};
  std::string_view value{};  ///< With any quotes.
};

Result<Assignment> readAssignment(std::string_view line) {
  line = trimmed(line);
  if (line.empty() || line.starts_with('#')) return Assignment{};
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return Error{"expected NAME = VALUE"};
  const std::string_view name = trimmed(line.substr(0, equals));
  if (!isTweakName(name)) return Error{"expected a name of 1 to 100 bytes, with no #, before the ="};
  std::string_view value = trimmed(line.substr(equals + 1));
  // A colour may begin with #, so only a later one starts a comment.
  value = trimmed(value.substr(0, value.find('#', value.starts_with('"') ? 2 : 1)));
  if (value.empty() || value == "\"\"" || value.starts_with("# ")) return Error{"expected a value after the ="};
  if (value.size() > maxTweakTextBytes) return Error{"the value is over the limit of 1,000 bytes"};
  return Assignment{name, value};
}

std::string_view unquoted(std::string_view value) {
  return value.size() > 2 && value.starts_with('"') && value.ends_with('"') ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

bool isTweakName(std::string_view name) {
  const auto isOdd = [](unsigned char c) { return c < ' ' || c == '=' || c == '#'; };
  return !name.empty() && name.size() <= maxTweakNameBytes && name == trimmed(withoutByteOrderMark(name)) &&
         std::ranges::none_of(name, isOdd) && isUtf8(name);
}

Result<TweakValues> parseTweaks(std::string_view text, std::string_view fileName) {
  TweakValues values;
  text = withoutByteOrderMark(text);
  for (int number = 1; !text.empty(); ++number) {
    const auto fail = [&](const std::string& cause) {
      return Error{std::string(fileName) + ':' + std::to_string(number) + ": " + cause};
    };
    const std::string_view whole = takeLine(text);
    // What a comment is written in does not matter.
    if (whole.find('\0') != std::string_view::npos || !isUtf8(whole.substr(0, whole.find('#'))))
      return fail("is not UTF-8; save the file as that");
    const Result<Assignment> line = readAssignment(whole);
    if (!line) return fail(line.error().message);
    if (line->name.empty()) continue;
    if (!values.emplace(line->name, unquoted(line->value)).second) {
      return fail('"' + std::string(line->name) + "\" is given twice");
    }
    if (values.size() > maxTweaks) return fail("there are more than 1,000 tweaks");
  }
  return values;
}

std::string editTweaks(std::string_view text, TweakValues changes) {
  const std::string_view lineEnd = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  std::string_view rest = withoutByteOrderMark(text);
  std::string edited(text.substr(0, text.size() - rest.size()));
  while (!rest.empty()) {
    const std::string_view whole = takeLine(rest);
    const Result<Assignment> line = readAssignment(whole);
    const auto change = line ? changes.find(line->name) : changes.end();
    if (change == changes.end()) {
      edited += whole;
      continue;
    }
    const auto start = static_cast<std::size_t>(line->value.data() - whole.data());
    const std::string_view after = whole.substr(start + line->value.size());
    if (!change->second.empty()) {
      edited.append(whole.substr(0, start)).append(change->second).append(after);
    } else if (!trimmed(after).empty()) {
      edited += after.substr(after.find('#'));  // Someone wrote that comment.
    }
    changes.erase(change);
  }
  for (const auto& [name, value] : changes) {
    if (value.empty()) continue;
    if (!withoutByteOrderMark(edited).empty() && !edited.ends_with('\n') && !edited.ends_with('\r')) edited += lineEnd;
    edited.append(name).append(" = ").append(value).append(lineEnd);
  }
  return edited;
}

}  // namespace gesso
