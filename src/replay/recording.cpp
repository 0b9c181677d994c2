#include "replay/recording.hpp"

#include "os/file.hpp"
#include "replay/format.hpp"

#include <gesso/image/image_data.hpp>

#include <climits>
#include <cmath>

namespace gesso {
namespace {

using namespace replay;

constexpr double longestDt = 3600;
constexpr std::size_t lengthBytes = 4;
constexpr std::size_t checksumBytes = 4;

Vec2 readVector(ByteReader& in) {
  const double x = in.real();
  return {x, in.real()};
}

Vec2 readSize(ByteReader& in) {
  const Vec2 size = readVector(in);
  const auto isSide = [](double side) { return side >= 1 && side <= maxImageSide && side == std::floor(side); };
  in.require(isSide(size.x) && isSide(size.y) && size.x * size.y <= static_cast<double>(maxImagePixels));
  return size;
}

void readSetup(ByteReader& in, Recording& recording) {
  RunSetup& setup = recording.setup;
  recording.gessoVersion = in.text();
  setup.title = in.text();
  setup.seed = in.natural();
  setup.stepRate = in.real();
  setup.size = readSize(in);
  for (std::uint64_t count = in.natural(); count > 0 && in.ok(); --count) {
    const std::string name = in.text();
    setup.flags[name] = in.text();
  }
  for (std::uint64_t count = in.natural(maxSaveSlots); count > 0 && in.ok(); --count) {
    const std::string slot = in.text();
    setup.saves[slot] = std::make_shared<const std::string>(in.text());
  }
  recording.hashes[0] = in.fixed(8);
}

void readDts(ByteReader& in, std::int64_t count, std::vector<double>& dts) {
  constexpr auto firstTickChange = static_cast<std::uint64_t>(DtCode::FirstTickChange);
  for (double dt = 0; count > 0; --count) {
    const std::uint64_t code = in.natural(UINT_MAX);
    if (code == static_cast<std::uint64_t>(DtCode::Real)) {
      dt = in.real();
    } else if (code >= firstTickChange) {
      dt = static_cast<double>(std::llround(dt * ticksPerSecond) + unzigzag(code - firstTickChange)) / ticksPerSecond;
    }
    if (!in.require(dt >= 0 && dt <= longestDt)) return;
    dts.push_back(dt);
  }
}

void readEntry(ByteReader& in, StepInput& input) {
  const std::uint64_t type = in.fixed(1);
  if (type == static_cast<std::uint64_t>(Entry::Resize)) {
    input.size = readSize(in);
  } else if (type == static_cast<std::uint64_t>(Entry::Progress)) {
    input.progress.push_back(static_cast<int>(in.natural(INT_MAX)));
  } else if (type == static_cast<std::uint64_t>(Entry::SaveFailed)) {
    input.saveFailed = in.natural(1) != 0;
  } else if (in.require(type <= static_cast<std::uint64_t>(InputEvent::Type::FocusLost))) {
    InputEvent event{.type = static_cast<InputEvent::Type>(type)};
    if (layoutOf(event.type, Key::None).key) event.key = static_cast<Key>(in.natural(0xffff));
    const EventLayout layout = layoutOf(event.type, event.key);
    if (layout.axis) event.axis = static_cast<PadAxis>(in.natural(0xff));
    if (layout.device) event.device = static_cast<int>(in.natural(UINT_MAX));
    if (layout.value) event.value = readVector(in);
    if (layout.text) event.text = in.text();
    input.events.push_back(std::move(event));
  }
}

void readSteps(ByteReader& in, Recording& recording) {
  // A chunk that starts before the end of the others replaces what follows: the player rewound and played on.
  const auto first = static_cast<std::int64_t>(in.natural(recording.steps));
  const auto count = static_cast<std::int64_t>(in.natural(maxStepsPerChunk));
  recording.eventfulSteps.erase(recording.eventfulSteps.lower_bound(first), recording.eventfulSteps.end());
  recording.hashes.erase(recording.hashes.upper_bound(first), recording.hashes.end());
  recording.steps = first + count;
  recording.hashes[recording.steps] = in.fixed(8);
  in.require(recording.steps <= maxSteps);
  if (recording.setup.variableStep()) {
    recording.dts.resize(first);
    readDts(in, count, recording.dts);
  }
  for (std::int64_t step = first; in.left() > 0;) {
    step += static_cast<std::int64_t>(in.natural(maxStepsPerChunk));
    if (in.require(step < recording.steps)) readEntry(in, recording.eventfulSteps[step]);
  }
}

bool readChunk(std::span<const std::uint8_t> payload, Recording& recording) {
  ByteReader in(payload);
  const auto kind = static_cast<Chunk>(in.fixed(1));
  if (recording.hashes.empty()) {
    if (in.require(kind == Chunk::Setup)) readSetup(in, recording);
  } else if (kind == Chunk::Steps) {
    readSteps(in, recording);
  } else if (in.require(kind == Chunk::End)) {
    recording.cutShort = false;
  }
  return in.require(in.left() == 0);
}

}  // namespace

StepInput Recording::inputAt(std::int64_t step) const {
  const auto found = eventfulSteps.find(step);
  StepInput input = found == eventfulSteps.end() ? StepInput{} : found->second;
  if (setup.variableStep()) input.dt = dts[step];
  return input;
}

Result<Recording> parseRecording(std::span<const std::uint8_t> bytes, std::string_view name) {
  const auto fail = [&](const std::string& cause) { return Error{std::string(name) + ": " + cause}; };
  ByteReader in(bytes);
  if (os::asText(in.take(signature.size())) != signature) return fail("is not a gesso replay");
  if (const std::uint64_t version = in.fixed(4); in.ok() && version != formatVersion) {
    if (version < formatVersion) return fail("is damaged at byte 8: there is no format version 0");
    return fail("has format version " + std::to_string(version) + ", from a newer gesso; this one reads version " +
                std::to_string(formatVersion));
  }

  Recording recording;
  recording.name = name;
  recording.cutShort = true;
  while (in.left() > 0) {
    const std::string damaged = "is damaged at byte " + std::to_string(bytes.size() - in.left()) + ": ";
    if (!recording.cutShort) return fail(damaged + "there is more after its end");
    const auto length = in.take(lengthBytes);
    const std::uint64_t lengthChecksum = in.fixed(checksumBytes);
    if (!in.ok()) break;
    if (checksum(length) != lengthChecksum) return fail(damaged + "a length fails its checksum");
    const auto payload = in.take(ByteReader(length).fixed(lengthBytes));
    const std::uint64_t payloadChecksum = in.fixed(checksumBytes);
    if (!in.ok()) break;
    if (checksum(payload) != payloadChecksum) return fail(damaged + "a chunk fails its checksum");
    if (!readChunk(payload, recording)) return fail(damaged + "a chunk holds an impossible value");
  }
  if (recording.hashes.empty()) return fail("is cut short inside its header, so nothing can be played");
  return recording;
}

Result<Recording> loadRecording(std::string_view path) {
  const auto bytes = os::readFile(path, maxFileBytes);
  if (!bytes) return bytes.error();
  return parseRecording(*bytes, path);
}

}  // namespace gesso
