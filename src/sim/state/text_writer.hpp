#pragma once

// A state as lines of `path = value`: all of it for a save, or what the hash covers for a dump.

#include <gesso/sim/state/state.hpp>

#include "sim/state/encoder.hpp"

namespace gesso::detail {

inline constexpr int saveFormat = 2;
inline constexpr std::size_t maxPathBytes = 4096;

class LineSink {
 public:
  virtual ~LineSink() = default;
  virtual void line(std::string_view path, std::string_view value) = 0;
  /// Lets a sink that needs only some lines save the cost of the others.
  virtual bool skipLine() { return false; }
};

void dumpParts(StateParts parts, LineSink& sink);
std::string dumpParts(StateParts parts);
/// Of two dumps.
std::vector<FieldDifference> diffDumps(std::string_view left, std::string_view right);

/// The lines of a save that start with `path`. What is shared is numbered from `sharedCount` + 1 on.
Result<std::string> saveLines(std::string_view path, StateView state, std::uint64_t& sharedCount);
/// A whole save, or why there can be none.
Result<std::string> saveText(StateView state);

}  // namespace gesso::detail
