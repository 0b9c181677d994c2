#include "engine/replay/input_script.hpp"

#include "sim/core/utf8.hpp"
#include "sim/core/words.hpp"

#include "sim/core/parse_number.hpp"
#include "system/file.hpp"

#include "engine/game/step_input.hpp"

#include <algorithm>
#include <utility>

namespace gesso {
namespace {

constexpr std::size_t maxScriptBytes = std::size_t{64} << 20;
constexpr std::string_view keyOrAction = "an action, or a key such as ArrowRight, KeyW, Space, MouseLeft or PadA";
constexpr std::string_view axisNames[] = {"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"};

/// A comment ends the line.
std::string_view takeToken(std::string_view& line) {
  if (trimmed(line).starts_with('#')) line = {};
  return takeWord(line);
}

Error expected(std::string_view what, std::string_view found) {
  const std::string actual = found.empty() ? "the end of the line" : "\"" + std::string(found.substr(0, 40)) + "\"";
  return {"expected " + std::string(what) + ", found " + actual};
}

Result<Vec2> takeNumbers(std::string_view& line, int count) {
  double numbers[2] = {};
  for (int i = 0; i < count; ++i) {
    const std::string_view word = takeToken(line);
    const std::optional<double> number = parseNumber<double>(word);
    if (!number) return expected("a number", word);
    numbers[i] = *number;
  }
  return Vec2{numbers[0], numbers[1]};
}

Result<InputEvent> takeEvent(std::string_view& line) {
  const std::string_view verb = takeToken(line);
  if (verb == "down" || verb == "up") {
    const std::string_view name = takeToken(line);
    const std::optional<Key> key = keyNamed(name);
    if (name.empty()) return expected(keyOrAction, name);
    InputEvent event =
        verb == "down" ? InputEvent::down(key.value_or(Key::None)) : InputEvent::up(key.value_or(Key::None));
    if (!key) event.text = name;
    return event;
  }
  using Type = InputEvent::Type;
  if (verb == "move" || verb == "wheel" || verb == "motion") {
    const Result<Vec2> value = takeNumbers(line, 2);
    if (!value) return value.error();
    return InputEvent{.type = verb == "move"    ? Type::PointerMove
                              : verb == "wheel" ? Type::Wheel
                                                : Type::PointerMotion,
                      .value = *value};
  }
  if (verb == "join") return InputEvent{.type = Type::PlayerJoin};
  if (verb == "leave") return InputEvent{.type = Type::PlayerLeave};
  if (verb == "blur") return InputEvent{.type = Type::FocusLost};
  if (verb == "focus") return InputEvent{.type = Type::FocusGained};
  if (verb == "close") return InputEvent{.type = Type::CloseRequest};
  if (verb == "axis") {
    const std::string_view name = takeToken(line);
    const auto* const axis = std::ranges::find(axisNames, name);
    if (axis == std::end(axisNames)) return expected("an axis, such as LeftX or RightTrigger", name);
    const Result<Vec2> value = takeNumbers(line, 1);
    if (!value) return value.error();
    return InputEvent::tilt(static_cast<PadAxis>(axis - axisNames), value->x);
  }
  if (verb == "text") {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.size() < 2) return expected("the text to type", "");
    return InputEvent{.type = InputEvent::Type::Text, .text = std::string(std::exchange(line, {}).substr(1))};
  }
  return expected("down, up, move, motion, wheel, axis, text, blur, focus, close, or player and a number", verb);
}

std::string placeOf(std::string_view name, int number) {
  return std::string(name) + ":" + std::to_string(number) + ": ";
}

Result<void> readLine(std::string_view line, std::string_view name, int number, InputScript& script) {
  const std::string_view first = takeToken(line);
  if (first.empty()) return {};
  const std::optional<std::int64_t> step = parseNumber<std::int64_t>(first);
  if (!step || *step < 0 || *step >= maxSteps) return expected("a step number from 0 to 1999999999", first);
  int player = -1;
  if (std::string_view rest = line; takeToken(rest) == "player") {
    const std::string_view seat = takeToken(line = rest);
    player = parseNumber<int>(seat).value_or(-1);
    if (player < 0) return expected("a player's number, from 0", seat);
  }
  Result<InputEvent> event = takeEvent(line);
  if (!event) return event.error();
  event->player = player;
  if (event->type >= InputEvent::Type::PlayerJoin && player < 0) return Error{"write `player` and a number before it"};
  if (player > script.highestPlayer) {
    script.highestPlayer = player;
    script.placeOfHighestPlayer = placeOf(name, number);
  }
  if (event->type != InputEvent::Type::Text && !event->text.empty() && !script.actions.contains(event->text))
    script.actions[event->text] = placeOf(name, number);
  if (const std::string_view extra = takeToken(line); !extra.empty()) return expected("the end of the line", extra);
  script.events[*step].push_back(std::move(*event));
  return {};
}

}  // namespace

Result<void> InputScript::checkAgainst(const Input& input, int seats) const {
  if (highestPlayer >= seats) {
    return Error{placeOfHighestPlayer + "this game has no player " + std::to_string(highestPlayer) +
                 "; they count from 0"};
  }
  for (const auto& [action, place] : actions) {
    if (input.keysOf(action).empty()) return Error{place + expected(keyOrAction, action).message};
  }
  return {};
}

void nameKey(InputEvent& event, const Input& bindings) {
  if (event.type > InputEvent::Type::KeyUp || event.text.empty()) return;
  const std::span<const Key> keys = bindings.keysOf(std::exchange(event.text, {}));
  if (!keys.empty()) event.key = keys.front();
}

Result<InputScript> parseInputScript(std::string_view text, std::string_view name) {
  text = withoutByteOrderMark(text);
  const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  InputScript script;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find(lineEnd));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (const Result<void> read = readLine(line, name, number, script); !read) {
      return Error{placeOf(name, number) + read.error().message};
    }
  }
  return script;
}

Result<InputScript> loadInputScript(std::string_view path) {
  const auto bytes = os::readFile(path, maxScriptBytes);
  if (!bytes) return bytes.error();
  return parseInputScript(os::asText(*bytes), path);
}

}  // namespace gesso
