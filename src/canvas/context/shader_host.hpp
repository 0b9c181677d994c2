#pragma once

#include <functional>
#include <optional>

#include "canvas/context/device.hpp"

namespace gesso {

/// What the runner does for the shaders of all the canvases on its thread.
struct ShaderHost {
  static ShaderHost& local();

  /// The working device, which is opened now if need be. Null if there is none.
  Device* findDevice();
  /// Notes that a picture was drawn without a shader.
  void omit(const Error& why);

  /// Opens a device, in software if need be, and keeps it open. It is called at most once.
  std::function<Result<std::shared_ptr<Device>>()> open{};
  std::weak_ptr<Device> device{};
  /// Why there is no device.
  std::string lack = "only a game that `run` plays has it";
  /// Whether nobody will see the pictures, so that a lack of a device does not matter.
  bool unseen = false;
  /// Whether an omission ends the run, which then reports it.
  bool strict = false;
  double time = 0;
  std::optional<Error> firstOmission{};
};

}  // namespace gesso
