#include "engine/ui/line_editor.hpp"

#include "canvas/text/letters.hpp"
#include "sim/core/utf8.hpp"

#include <algorithm>

namespace gesso {
namespace {

bool continuesPoint(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

LineEditor::LineEditor(std::string& text, int caret, int maxLength) : text_(text), maxLength_(maxLength) {
  while (caret_ < text_.size() && static_cast<int>(caret_) < caret) caret_ = after(caret_);
}

std::size_t LineEditor::after(std::size_t at) const {
  return at < text_.size() ? text::letterEnd(text_, at) : text_.size();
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
    const char32_t point = decodeUtf8(typed, at);
    if (point < 0x20 || (point >= 0x7f && point < 0xa0) || point == 0xfffd) continue;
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
