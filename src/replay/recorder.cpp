#include "replay/recorder.hpp"

#include "os/file.hpp"

#include <gesso/base/version.hpp>
#include <gesso/base/warning.hpp>

#include <cmath>

namespace gesso {
namespace {

using namespace replay;

ByteWriter framed(Chunk kind, const ByteWriter& content) {
  ByteWriter payload;
  payload.fixed(static_cast<std::uint8_t>(kind), 1);
  payload.append(content.bytes);
  // The length has a checksum of its own, so that damage to it is not taken for a file cut short.
  ByteWriter chunk;
  chunk.fixed(payload.bytes.size(), 4);
  chunk.fixed(checksum(chunk.bytes), 4);
  chunk.append(payload.bytes);
  chunk.fixed(checksum(payload.bytes), 4);
  return chunk;
}

}  // namespace

Result<Recorder> Recorder::create(std::string_view path, const RunSetup& setup, std::uint64_t firstHash,
                                  std::size_t maxBytes) {
  ByteWriter content;
  content.text(version());
  content.text(setup.title);
  content.natural(setup.seed);
  content.real(setup.stepRate);
  content.real(setup.size.x);
  content.real(setup.size.y);
  content.natural(setup.flags.size());
  for (const auto& [name, value] : setup.flags) {
    content.text(name);
    content.text(value);
  }
  content.natural(setup.saves.size());
  for (const auto& [slot, text] : setup.saves) {
    content.text(slot);
    content.text(*text);
  }
  content.fixed(firstHash, 8);

  ByteWriter start;
  start.append(os::asBytes(signature));
  start.fixed(formatVersion, 4);
  start.append(framed(Chunk::Setup, content).bytes);
  Result<os::GrowingFile> file = os::GrowingFile::create(path, start.bytes);
  if (!file) return file.error();
  Recorder recorder(std::move(*file), setup);
  recorder.written_ = start.bytes.size();
  recorder.maxBytes_ = maxBytes;
  return recorder;
}

Recorder::Recorder(os::GrowingFile file, const RunSetup& setup)
    : file_(std::move(file)),
      variableStep_(setup.variableStep()),
      stepsPerChunk_(variableStep_ ? 60 : static_cast<std::int64_t>(setup.stepRate)) {}

void Recorder::addDt(double dt) {
  const std::int64_t ticks = std::llround(dt * ticksPerSecond);
  if (dt == previousDt_) {
    dts_.natural(static_cast<int>(DtCode::Same));
  } else if (static_cast<double>(ticks) / ticksPerSecond == dt) {
    dts_.natural(static_cast<int>(DtCode::FirstTickChange) +
                 zigzag(ticks - std::llround(previousDt_ * ticksPerSecond)));
  } else {
    dts_.natural(static_cast<int>(DtCode::Real));
    dts_.real(dt);
  }
  previousDt_ = dt;
}

void Recorder::startEntry(std::uint8_t type) {
  entries_.natural(held_ - std::exchange(previousEntryStep_, held_));
  entries_.fixed(type, 1);
}

void Recorder::add(const StepInput& input) {
  if (variableStep_) addDt(input.dt);
  if (input.size) {
    startEntry(static_cast<std::uint8_t>(Entry::Resize));
    entries_.real(input.size->x);
    entries_.real(input.size->y);
  }
  for (const InputEvent& event : input.events) {
    startEntry(static_cast<std::uint8_t>(event.type));
    const EventLayout layout = layoutOf(event.type, event.key);
    if (layout.key) entries_.natural(static_cast<std::uint64_t>(event.key));
    if (layout.axis) entries_.natural(static_cast<std::uint64_t>(event.axis));
    if (layout.device) entries_.natural(static_cast<std::uint32_t>(event.device));
    if (layout.value) entries_.real(event.value.x);
    if (layout.value) entries_.real(event.value.y);
    if (layout.text) entries_.text(event.text);
  }
  for (const int done : input.progress) {
    startEntry(static_cast<std::uint8_t>(Entry::Progress));
    entries_.natural(done);
  }
  if (input.saveFailed.has_value()) {
    startEntry(static_cast<std::uint8_t>(Entry::SaveFailed));
    entries_.natural(*input.saveFailed);
  }
  ++held_;
}

void Recorder::checkpoint(std::int64_t steps, std::uint64_t hash) {
  ByteWriter content;
  content.natural(steps - held_);
  content.natural(held_);
  content.fixed(hash, 8);
  content.append(dts_.bytes);
  content.append(entries_.bytes);
  write(Chunk::Steps, content);
  held_ = previousEntryStep_ = 0;
  previousDt_ = 0;
  dts_.bytes.clear();
  entries_.bytes.clear();
}

void Recorder::finish() { write(Chunk::End, {}); }

std::vector<std::uint8_t> Recorder::ending() { return framed(Chunk::End, {}).bytes; }

void Recorder::write(Chunk kind, const ByteWriter& content) {
  if (!status_ || full_) return;
  const ByteWriter chunk = framed(kind, content);
  if (kind != Chunk::End && written_ + chunk.bytes.size() + ending().size() > maxBytes_) {
    warnOnce("the recording has reached the size limit of a replay, and ends here; the game goes on");
    finish();
    full_ = true;
    return;
  }
  written_ += chunk.bytes.size();
  status_ = file_.append(chunk.bytes);
}

}  // namespace gesso
