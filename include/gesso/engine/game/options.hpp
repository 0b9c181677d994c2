#pragma once

#include <gesso/sim/input/input.hpp>
#include <gesso/sim/math/color.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace gesso {

/// How the game's logical size meets the window's.
enum class Scaling {
  Letterbox,  ///< As large as fits, drawn at the window's own resolution.
  Integer,    ///< For pixel art: drawn at the logical size without smoothing, and enlarged a whole number of times.
  Resize,     ///< The logical size follows the window; `Step::size` tells the game.
};

/// A command-line flag of the game's own. Its value is recorded, and read through `Step`.
struct GameFlag {
  std::string name{};  ///< Without the dashes: lower-case letters, digits and inner hyphens.
  std::string help{};
  /// The default. If it is a number, only numbers are accepted; if it is "false", the flag is a switch.
  std::string value{};
};

/// Buttons that a web page shows on a touch screen, for each thumb. Each names an action, and presses its first key.
/// "left", "right", "up" and "down" are arrows in a cross; the others show their names.
struct TouchControls {
  std::vector<std::string> left{};
  std::vector<std::string> right{};
  /// Whether a game that names none gets buttons for its actions, and for the keys that it reads.
  bool automatic = true;

  friend bool operator==(const TouchControls&, const TouchControls&) = default;
};

/// Whether this is the game as players get it: gathered by `pack_NAME`, or on a web page that is not on this machine.
bool isPacked();

/// A game's window, loop and controls.
struct RunOptions {
  std::string title = "gesso";  ///< Of the window.
  Vec2 size{800, 600};          ///< Whole pixels.
  Color background{255, 255, 255};
  Scaling scaling = Scaling::Letterbox;
  bool persistent = false;  ///< Draws each frame over the last, for trails. The pixels are not game state.
  std::vector<Action> actions{};
  std::vector<GameFlag> flags{};

  double stepRate = 60;                  ///< Fixed steps per second, from 1 to 1,000.
  bool variableStep = false;             ///< One update per frame instead, with that frame's time as dt.
  std::optional<double> maxFrameTime{};  ///< The rest of a longer frame is dropped: 0.25 s, or 0.1 s if variable.
  std::optional<double> frameCap{};      ///< Frames per second, if fewer than the display's are wanted.

  bool fullScreen = false;                           ///< At the start; F11 toggles it.
  Key pauseKey = Key::Escape;                        ///< `Key::None` leaves pausing to the game.
  bool pauseWhenHidden = true;                       ///< Whether a minimised window stops game time.
  bool debugTools = !isPacked();                     ///< The F3 overlay, time travel and hot reload.
  std::size_t rewindBytes = std::size_t{128} << 20;  ///< The memory that time travel may use.
  double redrawSeconds = 2;  ///< How much a persistent canvas draws again before the target of a seek.

  /// GLSL ES 3.00 that defines `vec4 effect(vec2 uv)`, run over each finished frame. See docs/shaders.md.
  std::string postShader{};

  TouchControls touchControls{};

  /// Names the folder of the game's saves, and tells its replays from those of others. By default it is the name that
  /// `gesso_add_game` was given, or else that of the program.
  std::string id{};
};

}  // namespace gesso
