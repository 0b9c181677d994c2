#pragma once

// Reading the entries of a replay, one at a time.

#include "engine/game/step_input.hpp"
#include "engine/replay/format.hpp"

namespace gesso::replay {

inline bool startsStep(std::uint8_t tag) { return tag >= static_cast<std::uint8_t>(Entry::Step); }

/// The width and height of a game.
Vec2 readSize(ByteReader& in);
/// The dt that `code` makes of the one before.
double readDt(ByteReader& in, std::uint64_t code, double previous);
/// Adds an entry of that tag to `input`, or fails the reader if the tag is of no input.
void readInput(ByteReader& in, std::uint8_t tag, StepInput& input);

struct ReadEntry {
  enum class Kind { Input, Step, Hash, End };

  Kind kind = Kind::Input;
  StepInput input{};  ///< What all the entries that were read into this hold.
  std::uint64_t hash = 0;
  std::uint32_t checksum = 0;  ///< Of a hash or the end: of all the bytes since the checksum before.
};

class EntryReader {
 public:
  EntryReader(ByteReader& in, double dt) : in_(in), dt_(dt) {}

  void read(ReadEntry& entry);
  /// Of the latest step.
  double dt() const { return dt_; }

 private:
  ByteReader& in_;
  double dt_;
};

}  // namespace gesso::replay
