#include "game.hpp"

#include <gesso/engine/draw/scenes.hpp>
#include <gesso/engine/ui/loading_screen.hpp>

namespace platformer {
namespace {

/// A damaged save is reported, and the game goes on without it.
template <typename T>
T loadOrDefault(Step& step, std::string_view slot) {
  const Result<T> loaded = step.load<T>(slot);
  if (!loaded) warnOnce(loaded.error().message);
  return loaded ? *loaded : T{};
}

/// The game may be open twice. The better score stays, and the later settings.
void followOtherWindows(Step& step, Profile& profile) {
  if (step.saveChanged("best")) {
    const auto other = loadOrDefault<BestScore>(step, "best");
    if (other.score >= profile.best.score) {
      profile.best = other;
    } else {
      step.save("best", profile.best);
    }
  }
  if (step.saveChanged("settings")) {
    profile.settings = loadOrDefault<Settings>(step, "settings");
    profile.settings.apply(step);
  }
}

}  // namespace

RunOptions runOptions() {
  return {.title = "Foxfire",
          .size = screenSize,
          .background = "#2c3e50",
          .actions = {Settings{}.jump, {"pause", {Key::Escape, Key::KeyP, Key::PadStart}}},
          .flags = {{"level", "Go straight to level 1, 2 or 3", "0"}},
          .pauseKey = Key::None,
          .touchControls = {.left = {"left", "right", "down"}, .right = {"jump", "pause"}}};
}

void Game::start(Step& step) {
  shared.profile = {loadOrDefault<Settings>(step, "settings"), loadOrDefault<BestScore>(step, "best")};
  shared.profile.settings.apply(step);
  std::vector<AssetRequest> files{{"sprites", "assets/platformer/sprites.json", loadSheet}};
  for (const std::string_view name : levelNames) {
    files.emplace_back(name, "assets/platformer/" + std::string(name) + ".tmx", loadMap);
  }
  shared.assets.load(std::move(files));
}

void Game::update(Step& step) {
  shared.assets.update(step);
  followOtherWindows(step, shared.profile);
  if (screens.empty()) {
    if (!shared.assets.ready() || !shared.assets.failures().empty()) return;
    screens.change(Title{});
    const double level = step.flagNumber("level");
    if (level >= 1 && level <= levelCount) Play::begin(static_cast<int>(level) - 1, 0, shared, screens);
  }
  screens.update(step, shared);
}

void Game::draw(Canvas& canvas, const Frame& frame) const {
  if (screens.empty()) return drawLoadingScreen(canvas, shared.assets, {.title = "Foxfire", .background = "#2c3e50"});
  canvas.setLang(shared.profile.say("en", "zh-Hans"));
  drawScenes(canvas, screens, frame, shared);
}

int Game::entityCount() const {
  const Play* play = screens.find<Play>();
  return play ? 1 + play->level.enemies.size() + play->level.pickups.size() : 0;
}

}  // namespace platformer
