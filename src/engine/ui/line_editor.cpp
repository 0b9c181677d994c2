#include "engine/ui/line_editor.hpp"

#include <algorithm>

namespace gesso {
namespace {

constexpr char32_t joiner = 0x200d;

bool continuesPoint(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Reads the code point at `at` and moves past it. 0 for bytes that are not UTF-8.
char32_t readPoint(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  const int extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  char32_t point = lead & (0x3f >> extra);
  int found = 0;
  for (; at < text.size() && continuesPoint(text[at]); ++found) point = point << 6 | (text[at++] & 0x3f);
  constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = point >= 0xd800 && point <= 0xdfff;
  const bool valid = lead >= 0xc2 && lead <= 0xf4 && found == extra && point >= least[extra] && point <= 0x10ffff;
  return valid && !surrogate ? point : 0;
}

// A fixed list, rather than a library's tables, which differ between machines and would break replays.
bool leansOnPrevious(char32_t point) {
  const auto in = [&](char32_t first, char32_t last) { return point >= first && point <= last; };
  return point == joiner || in(0x300, 0x36f) || in(0x20d0, 0x20ff) || in(0x3099, 0x309a) || in(0xfe00, 0xfe0f) ||
         in(0x1f3fb, 0x1f3ff) || in(0xe0020, 0xe01ef);
}

bool isFlagHalf(char32_t point) { return point >= 0x1f1e6 && point <= 0x1f1ff; }

}  // namespace

LineEditor::LineEditor(std::string& text, int caret, int maxLength) : text_(text), maxLength_(maxLength) {
  while (caret_ < text_.size() && static_cast<int>(caret_) < caret) caret_ = after(caret_);
}

std::size_t LineEditor::after(std::size_t at) const {
  if (at >= text_.size()) return text_.size();
  char32_t previous = readPoint(text_, at);
  for (bool first = true; at < text_.size(); first = false) {
    std::size_t next = at;
    const char32_t point = readPoint(text_, next);
    if (!leansOnPrevious(point) && previous != joiner && !(first && isFlagHalf(previous) && isFlagHalf(point))) break;
    previous = point;
    at = next;
  }
  return at;
}

std::size_t LineEditor::before(std::size_t at) const {
  std::size_t start = 0;
  while (after(start) < at) start = after(start);
  return start;
}

void LineEditor::insert(std::string_view typed) {
  auto room = maxLength_ - std::ranges::count_if(text_, [](char byte) { return !continuesPoint(byte); });
  for (std::size_t at = 0; at < typed.size() && room > 0;) {
    const std::size_t start = at;
    const char32_t point = readPoint(typed, at);
    if (point < 0x20 || (point >= 0x7f && point < 0xa0)) continue;
    text_.insert(caret_, typed.substr(start, at - start));
    caret_ += at - start;
    --room;
  }
}

void LineEditor::turnLetter(int by) {
  constexpr std::string_view wheel = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 ";
  if (caret_ == 0) return insert("A");
  const std::size_t start = before(caret_);
  const std::size_t now = std::min(wheel.find(text_[start]), wheel.size() - 1);
  text_.replace(start, caret_ - start, 1, wheel[(now + wheel.size() + by) % wheel.size()]);
  caret_ = start + 1;
}

void LineEditor::edit(const Input& input, int across, int roll) {
  insert(input.text());
  for (int left = input.strokes(Key::Backspace) + input.presses(Key::PadX); left > 0; --left) {
    const std::size_t start = before(caret_);
    text_.erase(start, caret_ - start);
    caret_ = start;
  }
  for (int left = input.strokes(Key::Delete); left > 0; --left) text_.erase(caret_, after(caret_) - caret_);
  if (input.pressed(Key::Home)) caret_ = 0;
  if (input.pressed(Key::End)) caret_ = text_.size();

  const auto held = [&](Key key) { return input.down(key) || input.pressed(key); };
  const bool byPad = !held(Key::ArrowUp) && !held(Key::ArrowDown) && !held(Key::ArrowRight);
  if (across > 0 && byPad && caret_ == text_.size()) {
    insert("A");
  } else if (across != 0) {
    caret_ = across > 0 ? after(caret_) : before(caret_);
  }
  if (roll != 0 && byPad) turnLetter(-roll);
}

}  // namespace gesso
