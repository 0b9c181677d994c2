#pragma once

#include <gesso/canvas/text/text_span.hpp>
#include <gesso/sim/time/timer.hpp>

#include <vector>

namespace gesso {

/// The pace of a `Typewriter`.
struct TypewriterOptions {
  double lettersPerSecond = 30;  ///< Above 0. A space takes as long as a letter.
  double sentencePause = 0.25;   ///< Seconds of rest between sentences, rounded to the time of whole letters.
};

/// Reveals text letter by letter. A letter is what a reader takes for one: a character with its marks, an emoji or an
/// icon. They are counted alike on every machine, whatever its fonts.
///
///     Typewriter speech({"Take this, ", {name, "gold"}, "."});
///     speech.update(step.dt());                                       // in update
///     canvas.fillParagraph(speech.text(), box, 1.3, speech.shown());  // in draw
class Typewriter {
 public:
  /// No text. It is finished.
  Typewriter() = default;
  /// Starts with nothing shown.
  explicit Typewriter(std::vector<TextSpan> text, const TypewriterOptions& options = {});
  explicit Typewriter(std::initializer_list<TextSpan> text, const TypewriterOptions& options = {})
      : Typewriter(std::vector<TextSpan>(text), options) {}
  explicit Typewriter(std::string_view text, const TypewriterOptions& options = {})
      : Typewriter(std::vector<TextSpan>(1, text), options) {}

  /// Shows the letters that fall due in `dt` seconds.
  void update(double dt);
  /// Shows the rest at once.
  void finish() { shown_ = length_; }

  /// All of it.
  const std::vector<TextSpan>& text() const { return text_; }
  /// How many letters it has, spaces included.
  int length() const { return length_; }
  /// How many of them are to be drawn.
  int shown() const { return shown_; }
  /// Whether all are.
  bool finished() const { return shown_ >= length_; }
  /// True after exactly one `update`: the first that leaves it finished.
  bool justFinished() const { return justFinished_; }
  /// Whether the last `update` showed anything but spaces: the moment for a blip.
  bool justTyped() const { return justTyped_; }

  // For a film, which must draw any moment at once. Neither depends on the updates so far.

  /// How many letters show so many seconds after the start.
  int shownAt(double seconds) const;
  /// Seconds from the start to the last letter.
  double duration() const;

 private:
  void type(int beats);
  Typewriter atStart() const;

  std::vector<TextSpan> text_;
  Timer beat_;
  int length_ = 0;
  int shown_ = 0;
  int pauseBeats_ = 0;
  int resting_ = 0;  // Beats until the next sentence.
  bool announced_ = true;
  bool justFinished_ = false;
  bool justTyped_ = false;
  GESSO_FIELDS(text_, beat_, length_, shown_, pauseBeats_, resting_, announced_, justFinished_, justTyped_)
};

}  // namespace gesso
