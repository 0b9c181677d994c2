#pragma once

// A trace once it is read: each call is a function that makes it, followed by one word for each argument.

#include <gesso/canvas/context/canvas.hpp>

#include <array>

namespace gesso::trace {

/// The most JSON that a trace may hold, once unzipped.
inline constexpr std::size_t maxJsonBytes = 256 << 20;
inline constexpr std::size_t maxImages = 100'000;

struct Program;
union Word;

/// Makes one call on `target`, and returns where the next call starts.
template <typename Target>
using Step = const Word* (*)(Target& target, const Word* arguments, const Program& program);

/// A stretch of one of the program's pools.
struct Range {
  std::uint32_t start;
  std::uint32_t size;

  template <typename T>
  std::span<const T> of(const std::vector<T>& pool) const {
    return {pool.data() + start, size};
  }
  std::string_view of(const std::string& pool) const { return {pool.data() + start, size}; }
};

union Word {
  double number;
  std::uint32_t index;
  Range range;
  Step<Canvas> canvasStep;
  Step<Path2D> pathStep;
};

struct Stop {
  double offset;
  Range color;
};

/// How to make a gradient or a pattern. They are made anew each time, as the recorded program made them.
struct PaintRecipe {
  enum class Kind { Linear, Radial, Conic, Pattern };

  Kind kind = Kind::Linear;
  std::array<double, 6> numbers{1, 0, 0, 1, 0, 0};  ///< A gradient's arguments, or a pattern's matrix.
  Range stops{};
  Range repetition{};
  std::uint32_t image = 0;
};

struct TraceImage {
  std::string name{};
  std::string firstUse{};  ///< The place, for a message.
  bool isPut = false;      ///< Whether `putImageData` needs its `pixels`.
  Image image{};
  ImageData pixels{};
};

struct Program {
  int width = 0;
  int height = 0;
  std::vector<Word> calls;
  std::vector<std::uint32_t> frameStarts{0};  ///< Into `calls`, and then where the last frame ends.

  std::vector<Word> pathCalls;
  std::string strings;
  std::vector<double> numbers;
  std::vector<CornerRadius> radii;
  std::vector<Stop> stops;
  std::vector<PaintRecipe> paints;
  std::vector<TraceImage> images;

  /// The memory that all but the images take.
  std::size_t bytes() const {
    const auto sum = [](const auto&... pool) { return (std::span(pool).size_bytes() + ...); };
    return sum(calls, frameStarts, pathCalls, strings, numbers, radii, stops, paints);
  }
};

/// What an argument is in the file. The kinds from `Flag` on may be left out.
enum class Kind : std::uint8_t {
  Number,
  Integer,
  Text,
  Numbers,
  Paint,
  Path,
  Image,
  Pixels,
  LayerOptions,
  Flag,
  Radii,
  Matrix,
  Absent
};

/// One overload of a method, or an attribute's setter.
struct Method {
  std::string_view name;
  std::span<const Kind> parameters;
  Word step;
};

/// The overloads of a name, fewest parameters first. Empty if there is none.
std::span<const Method> findCanvasMethod(std::string_view name);
std::span<const Method> findPathMethod(std::string_view name);
/// Whether the standard has this name, but a call to it cannot change the picture.
bool isQuery(std::string_view name);

}  // namespace gesso::trace
