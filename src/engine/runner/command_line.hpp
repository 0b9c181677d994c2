#pragma once

#include <gesso/engine/game/multiplayer.hpp>
#include <gesso/engine/game/options.hpp>
#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <map>
#include <memory>

namespace gesso {

/// `Auto` is a hardware GPU in a window, and otherwise the CPU, whose pixels are the same on every machine.
enum class RendererChoice { Auto, Cpu, Gpu };

/// What a game's command line asks for. A path that was not given is empty.
struct CommandLine {
  std::string reply{};     ///< The text of `--help` or `--version`: print it, and do nothing else.
  std::string gameName{};  ///< That `gesso_add_game` was given, or else that of the program.

  bool headless = false;  ///< Also set by the flags that imply it.
  std::optional<std::int64_t> steps{};
  std::int64_t from = 0;
  /// The same two, if they were given in seconds. They become steps once the length of a step is known.
  std::optional<double> seconds{};
  std::optional<double> fromSeconds{};
  std::optional<double> fps{};
  std::optional<std::uint64_t> seed{};
  double scale = 1;
  bool scaleGiven = false;
  int threads = 0;
  RendererChoice renderer = RendererChoice::Auto;
  bool hash = false;
  bool check = false;
  std::string input{};
  std::string saves{};
  std::string replay{};
  std::string record{};
  std::string screenshot{};
  std::string trace{};
  std::string dump{};
  std::string video{};
  std::optional<int> quality{};
  int motionBlur = 1;  ///< Samples a frame.
  int players = 0;
  MatchRequest match{};  ///< Its `relay` and `code` are empty unless one is asked for.
  /// Then the game that is put aside has a line with no files, and this is the one that was given.
  std::shared_ptr<const CommandLine> ofMatch{};
  std::map<std::string, std::string> gameFlags{};  ///< Those that were given.

  bool playsOnline() const { return !match.relay.empty() || !match.code.empty(); }
  /// The frames per second of a headless run.
  double frameRate() const { return fps.value_or(60); }
  /// Whether a replay that comes to another state is a failure. One that is watched, filmed or recorded plays on.
  bool verifies() const { return headless && video.empty() && record.empty(); }
  bool wantsOutput() const { return hash || !(record + screenshot + trace + dump + video).empty(); }
};

}  // namespace gesso
