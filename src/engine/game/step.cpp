#include <gesso/engine/game/background_work.hpp>
#include <gesso/engine/game/step.hpp>
#include <gesso/sim/core/warning.hpp>

#include "engine/game/simulation.hpp"
#include "sim/core/parse_number.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

void requestRecording(std::vector<RecordingRequest>& requests, std::string_view name, bool goesOn) {
  constexpr std::string_view extension = ".replay";
  if (name.ends_with(extension)) name.remove_suffix(extension.size());
  if (name.empty() || name.size() > maxSlotNameBytes)
    return warnOnce("a recording is named in 1 to 64 bytes; none was made");
  requests.push_back({std::string(name), goesOn});
}

}  // namespace

double Step::dt() const { return simulation_.dt(); }
std::int64_t Step::index() const { return simulation_.steps(); }
double Step::time() const { return simulation_.time(); }
Vec2 Step::size() const { return simulation_.size(); }
Random& Step::random() { return simulation_.surroundings_.random; }
const Input& Step::input() const { return simulation_.input(); }
void Step::captureText() { simulation_.surroundings_.capturesText = true; }
void Step::captureText(const Rect& field) {
  captureText();
  if (std::isfinite(field.right() + field.bottom())) simulation_.surroundings_.textField = field;
}
WindowControl& Step::window() { return simulation_.surroundings_.window; }
void Step::captureKey(Key key) {
  if (!simulation_.captures(key)) simulation_.surroundings_.capturedKeys.push_back(key);
}
std::int64_t detail::noteMenu(Step& step) { return step.noteMenu(); }
std::int64_t Step::noteMenu() { return std::exchange(simulation_.surroundings_.menuStep, index()); }
void Step::quit() { simulation_.surroundings_.quit = true; }

void Step::bind(std::string_view action, std::vector<Key> keys) {
  for (PlayerSeat& seat : simulation_.surroundings_.party.seats) seat.input_.bind(action, keys);
  simulation_.surroundings_.input.bind(action, std::move(keys));
}

void Step::rumble(double strength, double seconds) { simulation_.surroundings_.party.rumble(-1, strength, seconds); }

std::span<PlayerSeat> Step::players() {
  GESSO_ASSERT(simulation_.surroundings_.shareOut,
               "for several players, give the game a `static constexpr MultiplayerOptions multiplayer{};`");
  return simulation_.surroundings_.party.seats;
}

PlayerSeat& Step::player(int index) {
  GESSO_ASSERT(index >= 0 && index < std::ssize(players()), "step.player takes an index from 0 to maxPlayers - 1");
  return players()[index];
}

int Step::playerCount() const {
  return static_cast<int>(std::ranges::count_if(simulation_.party().seats, &PlayerSeat::joined));
}

void Step::allowJoining(bool allowed) { simulation_.surroundings_.party.open = allowed; }
bool Step::online() const { return simulation_.surroundings_.setup->online; }

void Step::playOnline(MatchRequest request) {
  if (players().empty() || online()) return;
  simulation_.surroundings_.matchRequest = std::make_shared<const MatchRequest>(std::move(request));
}

std::string_view Step::flagText(std::string_view name) const {
  const auto& flags = simulation_.surroundings_.setup->flags;
  if (const auto found = flags.find(name); found != flags.end()) return found->second;
  warnOnce("RunOptions::flags has no flag named \"" + std::string(name) + "\"");
  return {};
}

double Step::flagNumber(std::string_view name) const {
  const std::string_view text = flagText(name);
  const std::optional<double> value = parseNumber<double>(text);
  if (!value && !text.empty()) warnOnce("--" + std::string(name) + " is not a number, so it reads as 0");
  return value.value_or(0);
}

int Step::observe(const BackgroundWork& work) {
  const int done = simulation_.answerProgress(work);
  work.waitUntil(done);
  return done;
}

Audio& Step::audio() { return simulation_.surroundings_.audio; }

bool Step::hasSave(std::string_view slot) const {
  return simulation_.surroundings_.saves.has(slot, [&](std::string_view name, bool wantsText, SlotContents& answer) {
    answer = simulation_.answerSlot(name, wantsText);
  });
}

Result<void> Step::readSave(std::string_view slot, detail::StateView into) const {
  return simulation_.surroundings_.saves.load(slot, into,
                                              [&](std::string_view name, bool wantsText, SlotContents& answer) {
                                                answer = simulation_.answerSlot(name, wantsText);
                                              });
}

void Step::writeSave(std::string_view slot, detail::StateView value) {
  simulation_.surroundings_.saves.save(slot, value);
}
void Step::eraseSave(std::string_view slot) { simulation_.surroundings_.saves.erase(slot); }
bool Step::saveFailed() const { return simulation_.saveUnwritten() || simulation_.saves().refusal() != nullptr; }
bool Step::saveChanged(std::string_view slot) { return simulation_.surroundings_.saves.changed(slot); }

void Step::keepRecording(std::string_view name) {
  requestRecording(simulation_.surroundings_.recordingRequests, name, false);
}
void Step::startRecording(std::string_view name) {
  requestRecording(simulation_.surroundings_.recordingRequests, name, true);
}

}  // namespace gesso
