#pragma once

#include "engine/game/step_input.hpp"

#include <gesso/sim/core/result.hpp>

#include <span>
#include <string_view>

namespace gesso {

/// The contents of a replay file.
struct Recording {
  std::string name;  ///< For messages.
  std::string gessoVersion;
  std::uint32_t format = 0;
  RunSetup setup;
  std::int64_t steps = 0;
  bool cutShort = false;
  std::map<std::int64_t, StepInput> eventfulSteps;
  std::vector<double> dts;  ///< One a step if the step is variable.
  /// By the number of steps run. Those of format 1 were made in another way, and are not kept.
  std::map<std::int64_t, std::uint64_t> hashes;
  SaveHistory saves;

  StepInput inputAt(std::int64_t step) const;
};

/// A file that ends early gives the part that is whole. Any other damage is an error.
Result<Recording> parseRecording(std::span<const std::uint8_t> bytes, std::string_view name);
Result<Recording> loadRecording(std::string_view path);

}  // namespace gesso
