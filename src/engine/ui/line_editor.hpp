#pragma once

#include <gesso/sim/input/input.hpp>

#include <string>

namespace gesso {

/// Edits one line of UTF-8 in place. Accents and the parts of an emoji move and go with their base.
class LineEditor {
 public:
  /// `caret` is in bytes, and is brought onto the start of a character.
  LineEditor(std::string& text, int caret, int maxLength);

  /// Applies one step's typing. `across` moves the caret; `roll` turns the letter before it, for a pad.
  void edit(const Input& input, int across, int roll);
  int caret() const { return static_cast<int>(caret_); }

 private:
  std::size_t after(std::size_t at) const;
  std::size_t before(std::size_t at) const;
  void insert(std::string_view typed);
  void turnLetter(int by);

  std::string& text_;
  std::size_t caret_ = 0;
  int maxLength_;
};

}  // namespace gesso
