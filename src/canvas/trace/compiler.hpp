#pragma once

#include <map>

#include "canvas/encoding/json_tree.hpp"
#include "canvas/trace/program.hpp"

namespace gesso::trace {

/// Turns calls into words. Arguments are converted as a browser converts them; a call that it would throw on is
/// left out with a warning, and one that the format does not allow is an error.
class Compiler {
 public:
  explicit Compiler(Program& program) : program_(program) {}

  /// An error starts with the place.
  Result<void> addCall(Json call);
  void endFrame();
  /// Where the next call is, such as "frames[0][12]".
  std::string place() const;

 private:
  void compile(Json call, bool onPath, std::vector<Word>& words);
  /// Nothing if the call is to be left out.
  std::optional<Word> convert(Kind kind, Json value);
  std::optional<Word> paint(Json value);
  std::optional<Word> gradient(PaintRecipe recipe, Json stops);
  Word path(Json steps);
  Word matrix(Json value);
  Word radii(Json value);
  Range addText(Json value);
  std::uint32_t imageIndex(Json name);
  void readNumbers(Json list, std::span<double> into, std::string_view what);
  void fail(const std::string& cause);

  Program& program_;
  std::map<std::string, std::uint32_t, std::less<>> imageIndices_;
  std::size_t callsInFrame_ = 0;
  std::string error_;
};

}  // namespace gesso::trace
