#include "engine/game/simulation_snapshot.hpp"

#include "engine/audio/audio_access.hpp"
#include "engine/game/game_build.hpp"
#include "system/loaded_files.hpp"

#include <cmath>

namespace gesso::detail {
namespace {

constexpr const char* notAllState = "some of the game's members are not state";

/// What peers agree on beforehand, and builds do not.
struct SavedSettings {
  Vec2 size{};
  TweakValues tweaks{};
};

}  // namespace

/// All beside the game that a later step can depend on.
struct SimulationSnapshot::Saved {
  struct KnownSlot {
    std::string slot{};
    SlotContents::Kind kind = SlotContents::Kind::Empty;
    std::string text{};
  };

  std::int64_t steps = 0;
  std::int64_t menuStep = 0;
  double time = 0;
  double dt = 0;
  bool quit = false;
  Random random{};
  std::vector<Party::SavedSeat> seats{};
  bool open = true;
  AudioAccess::Saved audio{};
  std::vector<KnownSlot> slots{};
  std::string title{};
  CursorShape cursor = CursorShape::Default;
  bool cursorCaptured = false;
};

SimulationSnapshot::Saved SimulationSnapshot::save(const Simulation::Surroundings& now) {
  const WindowRequests& window = now.window.requests();
  Saved saved{now.steps,
              now.menuStep,
              now.time,
              now.dt,
              now.quit,
              now.random,
              now.party.save(now.input),
              now.party.open,
              AudioAccess::save(now.audio),
              {},
              window.title,
              window.cursor,
              window.cursorCaptured};
  for (const auto& [slot, contents] : now.saves.known()) {
    saved.slots.push_back({slot, contents.kind, contents.text ? *contents.text : ""});
  }
  return saved;
}

bool SimulationSnapshot::restore(Saved saved, Simulation::Surroundings& now) {
  const double longestDt = now.setup->variableStep() ? 3600 : 1;
  const bool timed = saved.steps >= 0 && saved.steps < maxSteps && saved.time >= 0 && saved.time < 1e10 &&
                     saved.dt >= 0 && saved.dt <= longestDt;
  if (!timed || !now.party.restore(saved.seats, now.input) || !AudioAccess::restore(std::move(saved.audio), now.audio))
    return false;
  now.steps = saved.steps;
  now.menuStep = saved.menuStep;
  now.time = saved.time;
  now.dt = saved.dt;
  now.quit = saved.quit;
  now.random = saved.random;
  now.party.open = saved.open;
  now.saves = {};
  for (Saved::KnownSlot& known : saved.slots) {
    const bool hasText = known.kind >= SlotContents::Kind::Text;
    now.saves.assume(known.slot,
                     hasText ? SlotContents::of(std::move(known.text), known.kind) : SlotContents{known.kind});
  }
  now.window.setTitle(saved.title);
  if (saved.cursor != CursorShape::Default) now.window.setCursor(saved.cursor);
  now.window.setCursorCaptured(saved.cursorCaptured);
  return true;
}

Result<Bytes> SimulationSnapshot::take(const Simulation& simulation) {
  if (simulation.drawingIsState()) return Error{notAllState};
  if (const std::string* refusal = simulation.saves().refusal()) return Error{*refusal};
  const Saved saved = save(simulation.surroundings_);
  ByteWriter out;
  out.fixed(simulation.hash(), 8);
  for (const StateView part : {simulation.game().members(), viewOf(saved)}) {
    const Result<Bytes> bytes = snapshot(part);
    if (!bytes) return bytes.error();
    out.block(*bytes);
  }
  return std::move(out.bytes);
}

Result<Simulation> SimulationSnapshot::restore(ByteSpan bytes, const Simulation& started) {
  const Error impossible{"the snapshot holds an impossible value"};
  std::optional<Simulation> simulation = started.copy();
  if (!simulation || started.drawingIsState()) return impossible;
  Simulation::Surroundings& now = simulation->surroundings_;
  Saved saved{.audio = AudioAccess::save(now.audio)};
  const os::OnlyFilesIn assets(gameBuild.assets);
  ByteReader in(bytes);
  const std::uint64_t hash = in.fixed(8);
  for (const StateView part : {simulation->game().members(), viewOf(saved)}) {
    if (const Result<void> read = detail::restore(in.block(), "the snapshot", part); !read) return read.error();
  }
  if (!restore(std::move(saved), now)) return impossible;
  if (simulation->hash() != hash) return Error{"the snapshot does not bring back the same state"};
  return *std::move(simulation);
}

Result<Bytes> SimulationSnapshot::takeByName(const Simulation& simulation) {
  if (simulation.drawingIsState()) return Error{notAllState};
  ByteWriter out;
  out.text(serialize(simulation.game().members()));
  out.text(serializeState(save(simulation.surroundings_)));
  out.text(serializeState(SavedSettings{simulation.size(), simulation.tweaks()}));
  return std::move(out.bytes);
}

Result<Simulation> SimulationSnapshot::restoreByName(ByteSpan bytes, const Simulation& started) {
  if (started.drawingIsState()) return Error{notAllState};
  std::optional<Simulation> simulation = started.copy();
  if (!simulation) return Error{"the game cannot be copied"};
  Simulation::Surroundings& now = simulation->surroundings_;
  Saved saved{.audio = AudioAccess::save(now.audio)};
  SavedSettings settings;
  const os::AnyFiles trusted;
  ByteReader in(bytes);
  for (const StateView part : {simulation->game().members(), viewOf(saved), viewOf(settings)}) {
    if (const Result<void> read = deserialize(in.text(), "the state", part); !read) return read.error();
  }
  if (!restore(std::move(saved), now)) return Error{"the game has another number of players"};
  // The code may have gained actions.
  now.party.addActions(started.input(), now.input);
  now.size = settings.size;
  now.tweaks = std::make_shared<const TweakValues>(std::move(settings.tweaks));
  return *std::move(simulation);
}

Result<Simulation> SimulationSnapshot::withGameHandedOver(const Simulation& simulation, const Simulation& started) {
  if (simulation.drawingIsState()) return Error{notAllState};
  const Result<Bytes> bytes = snapshot(simulation.game().members());
  if (!bytes) return bytes.error();
  Simulation handed(started.game().copy(), simulation.surroundings_);
  const os::OnlyFilesIn assets(gameBuild.assets);
  if (const Result<void> read = detail::restore(*bytes, "its snapshot", handed.game().members()); !read)
    return read.error();
  if (handed.hash() != simulation.hash()) return Error{"its snapshot does not bring back the same state"};
  return handed;
}

}  // namespace gesso::detail
