#pragma once

#include <gesso/engine/game/options.hpp>
#include <gesso/sim/core/result.hpp>

#include <functional>
#include <memory>

namespace gesso {

class Device;
class InteractiveLoop;
class RunPlan;
struct CommandLine;

/// A window, or a web page, and the loop that drives it. It feeds a `InteractiveLoop` with events and shows its frames.
class Platform {
 public:
  virtual ~Platform() = default;

  /// Lets it change how the run begins, as when it goes on from another.
  virtual Result<void> prepare(RunPlan& /*plan*/, CommandLine& /*line*/) { return {}; }

  /// What the game is to draw on at first; null for the CPU.
  virtual std::shared_ptr<Device> device() const { return nullptr; }

  /// A function that goes over to a device, in software if need be, for the sake of a shader. The platform keeps it.
  virtual std::function<Result<std::shared_ptr<Device>>()> deviceOpener() = 0;

  /// Plays until `loop` is done or the player leaves, and then finishes it.
  /// Where the loop is the host's, as in a browser, it keeps `loop` and returns at once.
  virtual Result<void> play(std::unique_ptr<InteractiveLoop> loop) = 0;
};

using OpenPlatform = Result<std::unique_ptr<Platform>> (*)(const RunOptions& options, const CommandLine& line);
/// Opens the GPU for a headless run.
using OpenDevice = Result<std::shared_ptr<Device>> (*)();

}  // namespace gesso
