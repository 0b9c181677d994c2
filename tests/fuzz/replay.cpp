#include <gesso/sim/input/input.hpp>

#include "engine/replay/format.hpp"
#include "engine/replay/recording.hpp"
#include "fuzz.hpp"
#include "system/file.hpp"

namespace {

using namespace gesso;

/// The file with the checksums of its chunks made right, which random changes would never manage. The entries that
/// follow the one chunk of format 2 need none while the file is cut short.
std::vector<std::uint8_t> repaired(std::span<const std::uint8_t> bytes) {
  ByteReader in(bytes);
  ByteWriter out;
  out.append(in.take(replay::signature.size() + 4));
  const bool onlyChunks = bytes.size() > replay::signature.size() && bytes[replay::signature.size()] == 1;
  do {
    const auto length = in.take(4);
    in.take(4);
    const auto payload = in.take(ByteReader(length).fixed(4));
    in.take(4);
    for (const auto part : {length, payload}) {
      out.append(part);
      out.fixed(replay::checksum(part), 4);
    }
  } while (onlyChunks && in.left() > 0);
  out.append(in.rest());
  return out.bytes;
}

void play(std::span<const std::uint8_t> bytes) {
  const Result<Recording> recording = parseRecording(bytes, "replay");
  Input input;
  for (std::int64_t step = 0; recording && step < std::min<std::int64_t>(recording->steps, 500); ++step) {
    for (const InputEvent& event : recording->inputAt(step).events) input.apply(event);
  }
}

}  // namespace

void fuzz(std::string_view input) {
  play(os::asBytes(input));
  play(repaired(os::asBytes(input)));
}
