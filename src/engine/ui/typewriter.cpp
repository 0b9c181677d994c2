#include <gesso/engine/ui/typewriter.hpp>

#include <gesso/sim/core/warning.hpp>

#include "canvas/text/letters.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

/// An icon is an empty one.
std::vector<std::string_view> lettersOf(const std::vector<TextSpan>& spans) {
  std::vector<std::string_view> letters;
  for (const TextSpan& span : spans) {
    if (!span.icon.empty()) {
      letters.emplace_back();
      continue;
    }
    for (std::string_view rest = span.text; !rest.empty(); rest.remove_prefix(letters.back().size()))
      letters.push_back(rest.substr(0, text::letterEnd(rest, 0)));
  }
  return letters;
}

bool isOneOf(std::string_view letter, std::initializer_list<std::string_view> list) {
  return std::ranges::find(list, letter) != list.end();
}

bool isBlankLetter(std::string_view letter) { return isOneOf(letter, {" ", "\t", "\n", "\r\n", "\u00a0", "\u3000"}); }
bool isClosingMark(std::string_view letter) {
  return isOneOf(letter, {"\"", "'", ")", "”", "’", "»", "」", "』", "）"});
}
bool isWideStop(std::string_view letter) { return isOneOf(letter, {"。", "！", "？"}); }

/// Whether a sentence ends before the letter `next`. The point of "3.5" ends none, and "?!" or "..." only one.
bool endsSentence(std::span<const std::string_view> letters, std::size_t next) {
  if (next == letters.size() || isClosingMark(letters[next])) return false;
  std::size_t last = next - 1;
  while (last > 0 && isClosingMark(letters[last])) --last;
  if (isWideStop(letters[last])) return !isWideStop(letters[next]);
  return isOneOf(letters[last], {".", "!", "?", "…", "؟", "।"}) && isBlankLetter(letters[next]);
}

}  // namespace

Typewriter::Typewriter(std::vector<TextSpan> text, const TypewriterOptions& options)
    : text_(std::move(text)), length_(static_cast<int>(lettersOf(text_).size())), announced_(false) {
  const double pause = options.sentencePause * options.lettersPerSecond;
  if (!(options.lettersPerSecond > 0 && options.sentencePause >= 0 && std::isfinite(pause))) {
    warnOnce("Typewriter needs a finite speed above 0 and a pause of 0 or more; this text is shown at once");
    finish();
    return;
  }
  beat_ = Timer::every(1 / options.lettersPerSecond);
  pauseBeats_ = static_cast<int>(std::min(std::round(pause), 1e9));
}

void Typewriter::update(double dt) {
  justTyped_ = false;
  if (!finished() && beat_.update(dt) > 0) type(beat_.fired());
  justFinished_ = finished() && !std::exchange(announced_, true);
}

Typewriter Typewriter::atStart() const {
  Typewriter fresh = *this;
  fresh.shown_ = 0;
  fresh.resting_ = 0;
  fresh.beat_.restart();
  return fresh;
}

int Typewriter::shownAt(double seconds) const {
  if (!beat_.running()) return length_;
  Typewriter fresh = atStart();
  fresh.update(seconds > 0 ? std::min(seconds, duration() + 1) : 0);
  return fresh.shown_;
}

double Typewriter::duration() const {
  if (!beat_.running()) return 0;
  const std::vector<std::string_view> letters = lettersOf(text_);
  double beats = 0;
  for (std::size_t next = 1; next <= letters.size(); ++next)
    beats += endsSentence(letters, next) ? 1.0 + pauseBeats_ : 1;
  return beats * atStart().beat_.remaining();
}

void Typewriter::type(int beats) {
  const std::vector<std::string_view> letters = lettersOf(text_);
  // A save may have been edited.
  length_ = static_cast<int>(letters.size());
  shown_ = std::clamp(shown_, 0, length_);
  for (; beats > 0 && !finished(); --beats) {
    if (resting_ > 0) {
      --resting_;
      continue;
    }
    justTyped_ |= !isBlankLetter(letters[shown_]);
    ++shown_;
    if (endsSentence(letters, shown_)) resting_ = pauseBeats_;
  }
}

}  // namespace gesso
