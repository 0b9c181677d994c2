#include "canvas/trace/compiler.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/read_real.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso::trace {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// Like JavaScript's `Number`, which also reads the strings that stand for NaN and the infinities.
double toNumber(Json value) {
  if (!value || value.isContainer()) return notANumber;
  if (!value.is(JsonType::String)) return value.number();
  std::string_view text = value.text();
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.empty()) return 0;
  text.remove_prefix(text.find_first_not_of(' '));
  return readReal<double>(text).value_or(notANumber);
}

bool toBoolean(Json value) {
  return value.isContainer() || value.number() != 0 || (!value.text().empty() && value.text() != "NaN");
}

bool accepts(Kind kind, Json value) {
  switch (kind) {
    case Kind::Number: return static_cast<bool>(value);
    case Kind::Integer: return std::abs(toNumber(value)) <= std::numeric_limits<int>::max();
    case Kind::Text: return value && !value.isContainer();
    case Kind::Numbers: return value.is(JsonType::Array);
    case Kind::LayerOptions: return static_cast<bool>(value);
    case Kind::Paint: return value.is(JsonType::Object);
    case Kind::Path: return static_cast<bool>(value["path"]);
    case Kind::Image:
    case Kind::Pixels: return static_cast<bool>(value["image"]);
    case Kind::Absent: return !value;
    case Kind::Flag:
    case Kind::Radii:
    case Kind::Matrix: break;
  }
  return true;
}

/// As in JavaScript, arguments beyond those of the longest overload are ignored.
const Method* chooseOverload(std::span<const Method> overloads, Json firstArgument) {
  for (const Method& method : overloads) {
    Json argument = firstArgument;
    const bool accepted = std::ranges::all_of(
        method.parameters, [&](Kind kind) { return accepts(kind, std::exchange(argument, argument.next())); });
    if (accepted && (!argument || method.parameters.size() == overloads.back().parameters.size())) return &method;
  }
  return nullptr;
}

/// Calls `fill`, and gives the range that it added to `pool`.
template <typename Pool, typename Fill>
Range added(const Pool& pool, const Fill& fill) {
  const auto start = static_cast<std::uint32_t>(pool.size());
  fill();
  return {start, static_cast<std::uint32_t>(pool.size() - start)};
}

}  // namespace

Result<void> Compiler::addCall(Json call) {
  compile(call, false, program_.calls);
  if (!error_.empty()) return Error{place() + ": " + error_};
  ++callsInFrame_;
  return {};
}

void Compiler::endFrame() {
  program_.frameStarts.push_back(program_.calls.size());
  callsInFrame_ = 0;
}

std::string Compiler::place() const {
  return "frames[" + std::to_string(program_.frameStarts.size() - 1) + "][" + std::to_string(callsInFrame_) + ']';
}

void Compiler::fail(const std::string& cause) {
  if (error_.empty()) error_ = cause;
}

void Compiler::compile(Json call, bool onPath, std::vector<Word>& words) {
  if (!call.is(JsonType::Array) || !call.first().is(JsonType::String)) {
    return fail(R"(a call must be a list that starts with a name, such as ["moveTo", 0, 0])");
  }
  const std::string_view name = call.first().text();
  const std::span<const Method> overloads = onPath ? findPathMethod(name) : findCanvasMethod(name);
  if (overloads.empty()) {
    if (onPath) return fail("unknown path method " + inQuotes(name));
    if (name.ends_with('=') && !isQuery(name))
      return fail("unknown attribute " + inQuotes(name.substr(0, name.size() - 1)));
    if (!isQuery(name)) fail("unknown method " + inQuotes(name));
    return;
  }

  Json argument = call.first().next();
  const Method* method = chooseOverload(overloads, argument);
  if (!method)
    return warnOnce("a trace gives " + inQuotes(name) + " arguments that it does not take, so it is skipped");
  const std::size_t start = words.size();
  words.push_back(method->step);
  for (const Kind kind : method->parameters) {
    const std::optional<Word> word = convert(kind, std::exchange(argument, argument.next()));
    if (!word) return words.resize(start);
    words.push_back(*word);
  }
}

std::optional<Word> Compiler::convert(Kind kind, Json value) {
  switch (kind) {
    case Kind::Number:
    case Kind::Integer: return Word{.number = toNumber(value)};
    case Kind::Flag: return Word{.index = toBoolean(value)};
    case Kind::Text: return Word{.range = addText(value)};
    case Kind::Numbers:
      return Word{.range = added(program_.numbers, [&] {
                    for (Json each = value.first(); each; each = each.next())
                      program_.numbers.push_back(toNumber(each));
                  })};
    case Kind::LayerOptions:
      if (value["filter"].isContainer()) fail("a layer's filter must be a string of filter functions");
      return Word{.range = value["filter"].is(JsonType::String) ? addText(value["filter"]) : Range{}};
    case Kind::Radii: return radii(value);
    case Kind::Matrix: return matrix(value);
    case Kind::Paint: return paint(value);
    case Kind::Path: return path(value["path"]);
    case Kind::Image: return Word{.index = imageIndex(value["image"])};
    case Kind::Pixels: {
      const std::uint32_t index = imageIndex(value["image"]);
      program_.images[index].isPut = true;
      return Word{.index = index};
    }
    case Kind::Absent: break;
  }
  return Word{};
}

Range Compiler::addText(Json value) {
  std::string& pool = program_.strings;
  return added(pool, [&] {
    if (value.is(JsonType::Number)) {
      const double size = std::abs(value.number());
      const bool plain = size == 0 || (size >= 1e-6 && size < 1e21);
      pool += shortestText(value.number() + 0.0, plain ? Notation::Fixed : Notation::Scientific);
    } else if (value.is(JsonType::Boolean)) {
      pool += value.number() != 0 ? "true" : "false";
    } else {
      pool += value.is(JsonType::Null) ? "null" : value.text();
    }
  });
}

void Compiler::readNumbers(Json list, std::span<double> into, std::string_view what) {
  Json each = list.is(JsonType::Array) ? list.first() : Json();
  bool enough = true;
  for (double& number : into) {
    enough &= static_cast<bool>(each);
    number = toNumber(std::exchange(each, each.next()));
  }
  if (!enough || each) fail(std::string(what) + " must be a list of " + std::to_string(into.size()) + " numbers");
}

Word Compiler::matrix(Json value) {
  std::array<double, 6> numbers{1, 0, 0, 1, 0, 0};
  if (value) readNumbers(value, numbers, "a matrix");
  std::vector<double>& pool = program_.numbers;
  return {.range = added(pool, [&] { pool.insert(pool.end(), numbers.begin(), numbers.end()); })};
}

Word Compiler::radii(Json value) {
  const auto add = [&](Json corner) {
    const auto orZero = [](Json number) { return number ? toNumber(number) : 0; };
    const bool isPoint = corner.is(JsonType::Object);
    program_.radii.emplace_back(orZero(isPoint ? corner["x"] : corner), orZero(isPoint ? corner["y"] : corner));
  };
  return {.range = added(program_.radii, [&] {
            if (!value.is(JsonType::Array)) return add(value);
            for (Json corner = value.first(); corner; corner = corner.next()) add(corner);
          })};
}

Word Compiler::path(Json steps) {
  if (!steps.is(JsonType::Array)) fail(R"("path" must be a list of calls)");
  // Gathered apart, because a path within this one goes into the pool first.
  std::vector<Word> words;
  for (Json step = steps.first(); step && error_.empty(); step = step.next()) compile(step, true, words);
  std::vector<Word>& pool = program_.pathCalls;
  return {.range = added(pool, [&] { pool.insert(pool.end(), words.begin(), words.end()); })};
}

std::optional<Word> Compiler::paint(Json value) {
  struct Shape {
    const char* key;
    PaintRecipe::Kind kind;
    std::size_t numbers;
  };
  constexpr Shape shapes[] = {{"linear", PaintRecipe::Kind::Linear, 4},
                              {"radial", PaintRecipe::Kind::Radial, 6},
                              {"conic", PaintRecipe::Kind::Conic, 3}};
  for (const Shape& shape : shapes) {
    if (!value[shape.key]) continue;
    PaintRecipe recipe{.kind = shape.kind};
    readNumbers(value[shape.key], std::span(recipe.numbers).first(shape.numbers), inQuotes(shape.key));
    return gradient(recipe, value["stops"]);
  }
  if (!value["pattern"]) {
    fail(R"(a style must be a colour, or have "linear", "radial", "conic" or "pattern")");
    return std::nullopt;
  }
  PaintRecipe recipe{.kind = PaintRecipe::Kind::Pattern, .image = imageIndex(value["pattern"])};
  if (value["repeat"].is(JsonType::String)) recipe.repetition = addText(value["repeat"]);
  if (value["transform"].type() > JsonType::Null) readNumbers(value["transform"], recipe.numbers, "a matrix");
  program_.paints.push_back(recipe);
  return Word{.index = static_cast<std::uint32_t>(program_.paints.size() - 1)};
}

std::optional<Word> Compiler::gradient(PaintRecipe recipe, Json stops) {
  const char* const shapeOfStops = R"("stops" must be a list of [offset, colour])";
  if (!stops.is(JsonType::Array)) fail(shapeOfStops);
  bool valid = true;
  recipe.stops = added(program_.stops, [&] {
    for (Json stop = stops.first(); stop; stop = stop.next()) {
      if (!stop.is(JsonType::Array) || !stop.first().next()) return fail(shapeOfStops);
      const Stop made{toNumber(stop.first()), addText(stop.first().next())};
      valid &= made.offset >= 0 && made.offset <= 1 && Color::parse(made.color.of(program_.strings));
      program_.stops.push_back(made);
    }
  });
  if (!valid) {
    warnOnce("a trace has a gradient with an invalid stop, so the gradient is skipped");
    return std::nullopt;
  }
  program_.paints.push_back(recipe);
  return Word{.index = static_cast<std::uint32_t>(program_.paints.size() - 1)};
}

std::uint32_t Compiler::imageIndex(Json name) {
  if (!name.is(JsonType::String)) fail("an image's name must be a string");
  if (const auto known = imageIndices_.find(name.text()); known != imageIndices_.end()) return known->second;
  if (program_.images.size() == maxImages) fail("a trace may use up to 100,000 images");
  program_.images.push_back({.name = std::string(name.text()), .firstUse = place()});
  return imageIndices_.emplace(name.text(), program_.images.size() - 1).first->second;
}

}  // namespace gesso::trace
