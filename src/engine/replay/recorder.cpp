#include "engine/replay/recorder.hpp"

#include <gesso/sim/core/version.hpp>
#include <gesso/sim/core/warning.hpp>

#include "engine/replay/entries.hpp"
#include "system/file.hpp"

#include <cmath>

#include <algorithm>

namespace gesso {

using namespace replay;

Recorder::Recorder(const RunSetup& setup, std::size_t maxBytes)
    : maxBytes_(maxBytes),
      variableStep_(setup.variableStep()),
      stepsPerMark_(variableStep_ ? 60 : static_cast<std::int64_t>(setup.stepRate)) {
  ByteWriter header;
  header.text(version());
  header.text(setup.title);
  header.natural(setup.seed);
  header.real(setup.stepRate);
  header.real(setup.size.x);
  header.real(setup.size.y);
  header.natural(setup.flags.size());
  for (const auto& [name, value] : setup.flags) {
    header.text(name);
    header.text(value);
  }
  header.text(setup.id);
  if (setup.players > 0) {
    header.natural(setup.players);
    header.natural(setup.online);
  }

  log_.append(os::asBytes(signature));
  log_.fixed(formatVersion, 4);
  // The length has a checksum of its own, so that damage to it is not taken for a file cut short.
  ByteWriter length;
  length.fixed(header.bytes.size(), 4);
  for (const ByteWriter* part : {&length, &header}) {
    log_.append(part->bytes);
    log_.fixed(checksum(part->bytes), 4);
  }
  checkedBytes_ = log_.bytes.size();
  addTweaks(setup.tweaks);
  marks_.push_back({0, hashedSteps_, log_.bytes.size(), checkedBytes_});
}

void Recorder::restart(const RunSetup& setup) {
  std::vector<File> files = std::move(files_);
  *this = Recorder(setup, maxBytes_);
  for (File& each : files) addFile(std::move(each.path));
}

void Recorder::addTweaks(const TweakValues& tweaks) {
  for (const auto& [name, text] : tweaks) {
    startEntry(Entry::Tweak);
    log_.text(name);
    log_.text(text);
  }
}

bool Recorder::hasFile(const std::string& path) const { return std::ranges::count(files_, path, &File::path) > 0; }

void Recorder::addFile(std::string path) {
  if (!hasFile(path)) files_.push_back({std::move(path)});
}

void Recorder::flush() {
  std::erase_if(files_, [&](File& each) {
    Result<void> written;
    if (!each.file) {
      Result<os::GrowingFile> file = os::GrowingFile::create(each.path, ended_ ? wholeFile() : log_.bytes);
      if (file) each.file.emplace(std::move(*file));
      if (!file) written = file.error();
    } else if (each.written < log_.bytes.size()) {
      written = each.file->append(std::span(log_.bytes).subspan(each.written));
    }
    each.written = log_.bytes.size();
    if (!written) failure_ = written;
    return !written;
  });
}

void Recorder::addStepEntry(double dt) {
  const std::int64_t ticks = std::llround(dt * ticksPerSecond);
  auto code = static_cast<std::uint64_t>(DtCode::Real);
  if (dt == dt_) {
    code = static_cast<std::uint64_t>(DtCode::Same);
  } else if (static_cast<double>(ticks) / ticksPerSecond == dt) {
    code = static_cast<std::uint64_t>(DtCode::FirstTickChange) + zigzag(ticks - std::llround(dt_ * ticksPerSecond));
  }
  const std::uint64_t tag = static_cast<std::uint64_t>(Entry::Step) + code;
  startEntry(tag < static_cast<std::uint64_t>(Entry::LongStep) ? static_cast<Entry>(tag) : Entry::LongStep);
  if (tag >= static_cast<std::uint64_t>(Entry::LongStep)) log_.natural(code);
  if (code == static_cast<std::uint64_t>(DtCode::Real)) log_.real(dt);
  dt_ = dt;
}

void Recorder::beginStep(const StepInput& input) {
  if (ended_) return;
  if (steps_ - marks_.back().steps >= stepsPerMark_) {
    marks_.push_back({steps_, hashedSteps_, log_.bytes.size(), checkedBytes_, dt_});
  }
  addStepEntry(variableStep_ ? input.dt : 0);
  ++steps_;
  if (input.size) {
    startEntry(Entry::Resize);
    log_.real(input.size->x);
    log_.real(input.size->y);
  }
  for (const InputEvent& event : input.events) {
    if (event.player >= 0) {
      startEntry(Entry::ForPlayer);
      log_.natural(event.player);
    }
    log_.fixed(static_cast<std::uint8_t>(event.type), 1);
    const EventLayout layout = layoutOf(event.type, event.key);
    if (layout.key) log_.natural(static_cast<std::uint64_t>(event.key));
    if (layout.axis) log_.natural(static_cast<std::uint64_t>(event.axis));
    if (layout.device) log_.natural(static_cast<std::uint32_t>(event.device));
    if (layout.value) log_.real(event.value.x);
    if (layout.value) log_.real(event.value.y);
    if (layout.text) log_.text(event.text);
  }
  if (input.saveFailed.has_value()) {
    startEntry(Entry::SaveFailed);
    log_.natural(*input.saveFailed);
  }
  for (const std::string& slot : input.changedSlots) {
    startEntry(Entry::SlotChanged);
    log_.text(slot);
  }
  addTweaks(input.tweaks);
  finishEntries();
}

void Recorder::noteProgress(int done) {
  if (ended_) return;
  startEntry(Entry::Progress);
  log_.natural(done);
  finishEntries();
}

void Recorder::noteSlot(const SlotAnswer& answer) {
  if (ended_) return;
  startEntry(Entry::Slot);
  log_.text(answer.slot);
  log_.natural(static_cast<std::uint64_t>(answer.contents.kind));
  if (answer.contents.text) log_.text(*answer.contents.text);
  finishEntries();
}

void Recorder::addHash(std::uint64_t hash) {
  if (!lacksHash()) return;
  startEntry(Entry::Hash);
  log_.fixed(hash, 8);
  log_.fixed(checksum(std::span(log_.bytes).subspan(checkedBytes_)), 4);
  checkedBytes_ = log_.bytes.size();
  hashedSteps_ = steps_;
  finishEntries();
}

void Recorder::finishEntries() {
  constexpr std::size_t endingBytes = 1 + 4 + endSignature.size();
  if (log_.bytes.size() + endingBytes > maxBytes_) {
    if (hasFiles()) warnOnce("the recording has reached the size limit of a replay, and ends here; the game goes on");
    if (steps_ == 0) {
      log_.bytes.resize(marks_.front().offset);
      checkedBytes_ = marks_.front().checkedBytes;
    }
    rewindTo(std::max<std::int64_t>(0, steps_ - 1));
    return end();
  }
  if (steps_ > 0 && hasFiles()) flush();
}

void Recorder::rewindTo(std::int64_t steps) {
  if (steps >= steps_) return;
  while (marks_.back().steps > steps) marks_.pop_back();
  const Mark from = marks_.back();
  ByteReader in(std::span(log_.bytes).subspan(from.offset));
  EntryReader entries(in, from.dt);
  checkedBytes_ = from.checkedBytes;
  hashedSteps_ = from.hashedSteps;
  steps_ = from.steps;
  for (ReadEntry entry; !(steps_ == steps && startsStep(in.rest().front()));) {
    entries.read(entry);
    if (entry.kind == ReadEntry::Kind::Step) ++steps_;
    if (entry.kind != ReadEntry::Kind::Hash) continue;
    checkedBytes_ = log_.bytes.size() - in.left();
    hashedSteps_ = steps_;
  }
  dt_ = entries.dt();
  log_.bytes.resize(log_.bytes.size() - in.left());
  ended_ = false;
  for (File& each : files_) each.file.reset();
}

std::vector<std::uint8_t> Recorder::ending() const {
  ByteWriter tail;
  tail.append(std::span(log_.bytes).subspan(checkedBytes_));
  const std::size_t known = tail.bytes.size();
  tail.fixed(static_cast<std::uint8_t>(Entry::End), 1);
  tail.fixed(checksum(tail.bytes), 4);
  tail.append(os::asBytes(endSignature));
  return {tail.bytes.begin() + static_cast<std::ptrdiff_t>(known), tail.bytes.end()};
}

void Recorder::end() {
  if (ended_) return flush();
  flush();
  ended_ = true;
  std::erase_if(files_, [&](File& each) {
    const Result<void> written = each.file->append(ending());
    each.file->close();
    if (!written) failure_ = written;
    return !written;
  });
}

std::vector<std::uint8_t> Recorder::wholeFile() const {
  ByteWriter file = log_;
  file.append(ending());
  return std::move(file.bytes);
}

}  // namespace gesso
