#include "engine/replay/recording.hpp"

#include "engine/replay/entries.hpp"
#include "system/file.hpp"

#include <gesso/engine/game/multiplayer.hpp>

#include <climits>

namespace gesso {
namespace {

using namespace replay;

class RecordingReader {
 public:
  explicit RecordingReader(std::span<const std::uint8_t> bytes) : bytes_(bytes), in_(bytes) {}

  /// An error gives only the cause.
  Result<Recording> read() {
    if (os::asText(in_.take(signature.size())) != signature) return Error{"is not a gesso replay"};
    recording_.format = static_cast<std::uint32_t>(in_.fixed(4));
    if (in_.ok() && recording_.format == 0) return Error{"is damaged at byte 8: there is no format version 0"};
    if (recording_.format > formatVersion) {
      return Error{"has format version " + std::to_string(recording_.format) +
                   ", from a newer gesso; this one reads up to version " + std::to_string(formatVersion)};
    }
    recording_.cutShort = true;
    if (!readChunk(&RecordingReader::readHeader) && damage_.empty()) {
      return Error{"is cut short inside its header, so nothing can be played"};
    }
    if (recording_.format == 1) {
      while (damage_.empty() && recording_.cutShort && readChunk(&RecordingReader::readFirstFormatChunk)) continue;
    } else if (damage_.empty()) {
      readEntries();
    }
    if (!recording_.cutShort && in_.left() > 0) damaged(offset(), "there is more after its end");
    if (!damage_.empty()) return Error{damage_};
    return std::move(recording_);
  }

 private:
  std::size_t offset() const { return bytes_.size() - in_.left(); }
  void damaged(std::size_t at, const char* cause) {
    if (damage_.empty()) damage_ = "is damaged at byte " + std::to_string(at) + ": " + cause;
  }

  /// False if it is damaged, or the file ends within it.
  bool readChunk(void (RecordingReader::*readPayload)(ByteReader&)) {
    const std::size_t start = offset();
    const auto length = in_.take(4);
    const std::uint64_t lengthChecksum = in_.fixed(4);
    if (!in_.ok()) return false;
    if (checksum(length) != lengthChecksum) damaged(start, "a length fails its checksum");
    const auto payload = in_.take(ByteReader(length).fixed(4));
    const std::uint64_t payloadChecksum = in_.fixed(4);
    if (!in_.ok()) return false;
    if (checksum(payload) != payloadChecksum) damaged(start, "a chunk fails its checksum");
    if (!damage_.empty()) return false;
    ByteReader contents(payload);
    (this->*readPayload)(contents);
    if (!contents.require(contents.left() == 0)) damaged(start, "a chunk holds an impossible value");
    return damage_.empty();
  }

  void readHeader(ByteReader& in) {
    RunSetup& setup = recording_.setup;
    if (recording_.format == 1) in.require(in.fixed(1) == 'H');
    recording_.gessoVersion = in.text();
    setup.title = in.text();
    setup.seed = in.natural();
    setup.stepRate = in.real();
    setup.size = readSize(in);
    for (std::uint64_t count = in.natural(); count > 0 && in.ok(); --count) {
      const std::string name = in.text();
      setup.flags[name] = in.text();
    }
    if (recording_.format > 1) {
      setup.id = in.text();
      if (in.left() == 0) return;
      setup.players = static_cast<int>(in.natural(maxPlayerSeats));
      setup.online = in.natural(1) != 0;
      return;
    }
    for (std::uint64_t count = in.natural(maxSaveSlots); count > 0 && in.ok(); --count) {
      const std::string slot = in.text();
      recording_.saves.add(slot, SlotContents::of(in.text()));
    }
    in.fixed(8);  // A hash.
  }

  /// Gives the latest step, or `start`, the input that was read for it.
  void closeStep(StepInput& input) {
    const std::int64_t step = recording_.steps - 1;
    for (SlotAnswer& answer : std::exchange(input.slots, {}))
      recording_.saves.add(answer.slot, std::move(answer.contents), step);
    if (step < 0) recording_.setup.tweaks = withChanges({}, std::exchange(input.tweaks, {}));
    if (input.eventful()) recording_.eventfulSteps[step] = std::exchange(input, {});
  }

  void readEntries() {
    const bool hasEnd = os::asText(bytes_).ends_with(endSignature);
    EntryReader entries(in_, 0);
    ReadEntry entry;
    for (std::size_t checked = offset(); in_.left() > 0 && recording_.cutShort && damage_.empty();) {
      const std::size_t start = offset();
      entries.read(entry);
      if (!in_.ok()) {
        if (hasEnd || !in_.ranOut()) damaged(start, "an entry holds an impossible value");
        break;
      }
      if (entry.kind == ReadEntry::Kind::Input) continue;
      if (entry.kind == ReadEntry::Kind::Step) {
        closeStep(entry.input);
        ++recording_.steps;
        if (recording_.setup.variableStep()) recording_.dts.push_back(entries.dt());
        continue;
      }
      if (checksum(bytes_.subspan(checked, offset() - 4 - checked)) != entry.checksum)
        damaged(checked, "it fails a checksum");
      checked = offset();
      if (entry.kind == ReadEntry::Kind::Hash) recording_.hashes[recording_.steps] = entry.hash;
      if (entry.kind == ReadEntry::Kind::End) readEnd();
    }
    if (hasEnd && recording_.cutShort) damaged(offset(), "its end is out of place");
    closeStep(entry.input);
  }

  void readEnd() {
    const std::size_t start = offset();
    const std::string_view end = os::asText(in_.take(std::min(in_.left(), endSignature.size())));
    if (!endSignature.starts_with(end)) damaged(start, "its end is not marked");
    recording_.cutShort = end != endSignature;
  }

  /// Format 1 kept its steps in chunks of up to 1,000.
  void readFirstFormatChunk(ByteReader& in) {
    constexpr std::int64_t maxStepsPerChunk = 1000;
    const std::uint64_t kind = in.fixed(1);
    if (kind == 'E') recording_.cutShort = false;
    if (kind == 'E' || !in.require(kind == 'S')) return;
    // A chunk that starts before the end of the others replaces what follows: the player rewound and played on.
    const auto first = static_cast<std::int64_t>(in.natural(recording_.steps));
    const auto count = static_cast<std::int64_t>(in.natural(maxStepsPerChunk));
    recording_.eventfulSteps.erase(recording_.eventfulSteps.lower_bound(first), recording_.eventfulSteps.end());
    recording_.steps = first + count;
    in.fixed(8);  // A hash.
    in.require(recording_.steps <= maxSteps);
    if (recording_.setup.variableStep()) {
      recording_.dts.resize(first);
      for (double dt = 0; std::ssize(recording_.dts) < recording_.steps && in.ok();) {
        recording_.dts.push_back(dt = readDt(in, in.natural(UINT_MAX), dt));
      }
    }
    for (std::int64_t step = first; in.left() > 0;) {
      step += static_cast<std::int64_t>(in.natural(maxStepsPerChunk));
      const auto tag = static_cast<std::uint8_t>(in.fixed(1));
      if (in.require(step < recording_.steps && tag <= static_cast<std::uint8_t>(Entry::SaveFailed))) {
        readInput(in, tag, recording_.eventfulSteps[step]);
      }
    }
  }

  std::span<const std::uint8_t> bytes_;
  ByteReader in_;
  Recording recording_;
  std::string damage_;
};

}  // namespace

StepInput Recording::inputAt(std::int64_t step) const {
  const auto found = eventfulSteps.find(step);
  StepInput input = found == eventfulSteps.end() ? StepInput{} : found->second;
  if (setup.variableStep()) input.dt = dts[step];
  return input;
}

Result<Recording> parseRecording(std::span<const std::uint8_t> bytes, std::string_view name) {
  Result<Recording> recording = RecordingReader(bytes).read();
  if (!recording) return Error{std::string(name) + ": " + recording.error().message};
  recording->name = name;
  return recording;
}

Result<Recording> loadRecording(std::string_view path) {
  const auto bytes = os::readFile(path, maxFileBytes);
  if (!bytes) return bytes.error();
  return parseRecording(*bytes, path);
}

}  // namespace gesso
