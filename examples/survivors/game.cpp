// The screens, the seats, the settings and the saves.

#include "game.hpp"

#include "sounds.hpp"

namespace survivors {
namespace {

MenuOptions buttonsAt(double top, double height) {
  return {.area = Rect{0, top, screenArea.width, height}, .width = 150, .rowHeight = 20, .gap = 3};
}

Result<Night> loadNight(const Step& step) {
  Result<Night> saved = step.load<Night>("night");
  if (saved && !saved->makesSense()) return Error{"night.save: it holds a number that is out of range"};
  return saved;
}

/// Cards stand side by side on a whole screen, and lie one above another on a part of it.
MenuOptions cardsIn(const Rect& view) {
  const Rect area{view.x, view.y + 34, view.width, view.height - 36};
  if (view.width == screenArea.width) return {.area = area, .width = 516, .rowHeight = 36, .gap = 12};
  return {.area = area, .width = 270, .rowHeight = 20, .gap = 3};
}

}  // namespace

RunOptions Game::options() {
  std::vector<Action> actions = Settings::usualControls();
  actions.push_back({"pause", {Key::Escape, Key::PadStart}});
  return {.title = "Survivors",
          .size = screenArea.size(),
          .background = "#0e0a1c",
          .actions = actions,
          .flags = {{"minute", "The minute of the night to begin at: 0 to 9", "0"},
                    {"kiosk", "Leaves out the button that quits", "false"}},
          .touchControls = {.left = {"left", "right", "up", "down"}, .right = {"dash", "pause"}}};
}

Font Game::loadLetters() {
  std::string letters;
  for (char letter = ' '; letter <= '~'; ++letter) letters += letter;
  return *loadGridFont("assets/survivors/font.png", {.family = "Survivors",
                                                     .cellWidth = 6,
                                                     .cellHeight = 10,
                                                     .descent = 2,
                                                     .proportional = true,
                                                     .characters = letters + "\n←→↑↓…—·"});
}

void Game::start(Step& step) {
  assets.load(
      {{"sprites", "assets/survivors/sprites.json", loadSheet}, {"map", "assets/survivors/graveyard.tmx", loadMap}});
  online = step.online();
  for (int seat = 0; seat < seatCount; ++seat) places[seat].character = seat;
  step.allowJoining(false);
  setUpSound(step.audio());
  // In a match, the saves are the host's, and each player keeps the keys and volumes that they came with.
  if (online) return;
  if (const Result<Settings> saved = step.load<Settings>("settings")) settings = *saved;
  if (const Result<Record> saved = step.load<Record>("record")) record = *saved;
  if (step.hasSave("night")) {
    const Result<Night> saved = loadNight(step);
    if (saved) savedTime = saved->time;
    if (!saved) notice = saved.error().message;
  }
  applySettings(step);
  step.window().setSize(screenArea.size() * 2);
  if (settings.fullScreen) step.window().setFullScreen(true);
}

void Game::applySettings(Step& step) const {
  step.audio().setMasterVolume(settings.volume);
  step.audio().setVolume(SoundGroup::Music, settings.music);
  for (const SoundGroup group : {SoundGroup::Effects, SoundGroup::Speech, SoundGroup::Interface})
    step.audio().setVolume(group, settings.effects);
  for (PlayerSeat& player : step.players()) {
    for (const Action& action : settings.controls[player.index()]) player.bind(action.name, action.keys);
  }
}

void Game::open(Screen next, Step& step) {
  if (next == Screen::Title && (screen == Screen::Loading || !atVigil())) {
    night = Night::vigil(yard);
    show = {};
    show.cameras[0] = Camera({.viewport = screenArea});
    show.cameras[0].teleport(night.heroes[0].body.position + Vec2{22, -16});
  }
  for (PlayerSeat& player : step.players()) {
    if (next == Screen::Title && player.joined()) player.leave();
    places[player.index()].ready = false;
    places[player.index()].taken = false;
  }
  screen = next;
  screenTime = 0;
  menu = Menu(next == Screen::Paused ? buttonsAt(130, 120)
                                     : buttonsAt(next == Screen::Title ? 222 : 270, next == Screen::Title ? 120 : 70));
  // On a couch, a player who is alone has the whole keyboard once nobody else can join.
  step.allowJoining(next == Screen::Muster || online);
}

void Game::finishLoading(Step& step) {
  const TileMap* map = assets.find<TileMap>("map");
  if (!map || !assets.find<SpriteSheet>("sprites")) return;
  const Result<Graveyard> read = Graveyard::from(*map);
  if (!read) {
    notice = read.error().message;
    return;
  }
  yard = *read;
  if (screen != Screen::Loading) return;
  if (step.playerCount() > 0) return beginNight(step);
  open(Screen::Title, step);
}

void Game::beginNight(Step& step) {
  night = Night::atDusk(yard, step.random().fork());
  if (resuming) {
    Result<Night> saved = loadNight(step);
    resuming = saved && step.hasSave("night");
    if (resuming) night = std::move(*saved);
  }
  for (Hero& hero : night.heroes) hero.present = hero.present && step.player(hero.seat).joined();
  for (const PlayerSeat& player : step.players()) {
    if (player.joined()) night.join(player.index(), places[player.index()].character, yard);
    places[player.index()].cards = {};
  }
  // The one who could have raised them may not have come back.
  if (!night.nearestHero({})) {
    for (Hero& hero : night.heroes) hero.health = std::max(hero.health, hero.fullHealth() / 2);
  }
  const double minute = clamp(step.flagNumber("minute"), 0, lichTime / 60);
  if (!resuming && minute > 0) night.skipTo(60 * minute, yard);
  show = {};
  show.arrange(night, yard, !online);
  if (night.time == 0) show.announce("Keep the light until dawn");
  open(Screen::Playing, step);
}

void Game::saveNight(Step& step) {
  if (online || night.outcome != Outcome::Open) return;
  night.happenings.clear();
  step.save("night", night);
  savedTime = night.time;
  resuming = true;
}

void Game::endNight(Step& step) {
  open(Screen::Ending, step);
  show.arrange(night, yard, false);
  if (online) return;
  record.time = std::max(record.time, night.time);
  if (night.outcome == Outcome::Won) ++record.dawns;
  step.save("record", record);
  if (!resuming) return;
  step.eraseSave("night");
  savedTime.reset();
  resuming = false;
}

void Game::update(Step& step) {
  assets.update(step);
  if (screen == Screen::Loading || assets.justReloaded("map")) finishLoading(step);
  if (screen == Screen::Loading) return;
  screenTime += step.dt();
  // The setting follows the window, since F11 changes that too.
  if (!online && step.window().fullScreen() != wasFullScreen) {
    wasFullScreen = step.window().fullScreen();
    settings.fullScreen = wasFullScreen;
    step.save("settings", settings);
  }

  if (settingsMenu) {
    updateSettings(step);
  } else if (screen == Screen::Title) {
    updateTitle(step);
  } else if (screen == Screen::Lobby) {
    lobby.update(step);
    playMenuSound(step.audio(), lobby.menu().event());
    if (lobby.closed()) open(Screen::Title, step);
  } else if (screen == Screen::Muster) {
    updateMuster(step);
  } else if (screen == Screen::Paused) {
    updatePause(step);
  } else if (screen == Screen::Ending) {
    updateEnding(step);
  } else {
    updatePlay(step);
  }

  if (atVigil()) {
    night.keepVigil(yard, step.dt());
    show.drift(step, night);
  } else if (screen != Screen::Paused) {
    show.update(step, night, settings);
  }
  night.happenings.clear();
  if (step.window().closeRequested() && !atVigil()) saveNight(step);
  updateMusic(step.audio());
  step.window().setCursor(screen == Screen::Playing && !night.choosing() ? CursorShape::None : CursorShape::Default);
}

void Game::updateMusic(Audio& audio) const {
  Tune tune = night.lichHealth > 0 ? Tune::Lich : Tune::Hunt;
  if (atVigil() || night.outcome == Outcome::Lost) tune = Tune::Vigil;
  if (night.outcome == Outcome::Won) tune = Tune::Dawn;
  audio.playMusic(music(tune), {.crossFade = 1.5});
  const bool waiting = (screen == Screen::Paused && !settingsMenu) || night.choosing();
  audio.setLowPass(SoundGroup::Music, waiting ? 700 : 20000);
}

void Game::updateTitle(Step& step) {
  std::optional<Screen> next;
  menu.update(step, [&](MenuRows& rows) {
    if (savedTime && rows.button("Continue from " + clockText(*savedTime))) {
      resuming = true;
      next = Screen::Muster;
    }
    if (rows.button("New night")) {
      resuming = false;
      next = Screen::Muster;
    }
    if (rows.button("Play online")) next = Screen::Lobby;
    if (rows.button("Settings")) openSettings();
    if (!step.flagOn("kiosk") && rows.button("Quit")) step.quit();
  });
  playMenuSound(step.audio(), menu.event());
  if (!next) return;
  savedCharacters = {};
  if (const Result<Night> saved = *next == Screen::Muster && resuming ? loadNight(step) : Night{}) {
    for (const Hero& hero : saved->heroes) savedCharacters[hero.seat] = hero.character;
  }
  open(*next, step);
}

void Game::updateMuster(Step& step) {
  step.captureKey(Key::Escape);
  if (step.input().pressed(Key::Escape) || step.input().pressed(Key::PadB)) return open(Screen::Title, step);
  bool allReady = step.playerCount() > 0;
  for (const PlayerSeat& player : step.players()) {
    Place& place = places[player.index()];
    // A tap may come and go between two steps.
    const int tapped = player.input().presses("right") - player.input().presses("left");
    const double across = tapped != 0 ? tapped : player.input().movement().x;
    const double lean = std::abs(across) > 0.5 ? sign(across) : 0;
    if (player.justJoined()) playMenuSound(step.audio(), MenuEvent::Chosen);
    if (lean != 0 && lean != place.lean && !place.ready && !player.justJoined()) {
      place.character = (place.character + seatCount + static_cast<int>(lean)) % seatCount;
      playMenuSound(step.audio(), MenuEvent::Moved);
    }
    place.lean = lean;
    place.taken = player.joined();
    place.character = savedCharacters[player.index()].value_or(place.character);
    if (player.input().pressed("dash")) {
      place.ready = !place.ready;
      playMenuSound(step.audio(), MenuEvent::Chosen);
    }
    if (player.joined() && !place.ready) allReady = false;
  }
  if (allReady) beginNight(step);
}

/// Online, players come and go in the middle of a night.
void Game::updateSeats(Step& step) {
  for (const PlayerSeat& player : step.players()) {
    Hero* hero = night.heroAt(player.index());
    const bool here = online ? player.connected() : player.joined();
    if (here == (hero && hero->present)) continue;
    if (here) {
      night.join(player.index(), places[player.index()].character, yard);
    } else {
      hero->present = false;
    }
    show.arrange(night, yard, !online);
  }
}

void Game::updatePlay(Step& step) {
  updateSeats(step);
  if (!online && night.outcome == Outcome::Open) {
    step.captureKey(Key::Escape);
    const bool unplugged = std::ranges::any_of(
        step.players(), [](const PlayerSeat& player) { return player.joined() && !player.connected(); });
    // Start also chooses a card.
    const bool asked = night.choosing() ? step.input().pressed(Key::Escape) : step.input().pressed("pause");
    if (asked || unplugged || step.window().justLostFocus()) {
      saveNight(step);
      return open(Screen::Paused, step);
    }
  }
  if (night.choosing()) return updateCards(step);
  std::array<Orders, seatCount> orders{};
  for (const PlayerSeat& player : step.players())
    orders[player.index()] = {player.input().movement(), player.input().pressed("dash")};
  night.update(orders, yard, step.dt());
  if (night.sinceEnd > (night.outcome == Outcome::Won ? 6 : 2)) endNight(step);
}

void Game::updateCards(Step& step) {
  constexpr double timeToLook = 0.35;  // So that a dash does not choose a card unseen.
  constexpr double timeOnline = 15;
  for (Hero& hero : night.heroes) {
    if (!hero.present || hero.offer.empty()) continue;
    Menu& cards = places[hero.seat].cards;
    const Rect view = show.cameras[hero.seat].viewport().value_or(screenArea);
    const bool upright = view.width == screenArea.width;
    if (cards.rows().empty()) cards = Menu(cardsIn(view));
    std::optional<Gift> chosen;
    cards.update(step, step.player(hero.seat), [&](MenuRows& rows) {
      rows.columns(upright ? static_cast<int>(hero.offer.size()) : 1);
      for (const Gift gift : hero.offer) {
        const GiftInfo& info = infoOf(gift);
        const int rank = hero.rank(gift);
        const std::string title = std::string(info.name) + (rank > 0 ? " " + std::to_string(rank + 1) : "");
        const double height = upright ? 168 : view.height > 200 ? 62 : 44;
        if (rows.card(title, {rank > 0 ? info.further : info.first, info.icon, height})) chosen = gift;
      }
    });
    if (cards.age() < timeToLook) continue;
    playMenuSound(step.audio(), cards.event());
    if (online && cards.age() > timeOnline) chosen = hero.offer[favouriteCard(hero)];
    if (!chosen) continue;
    night.choose(hero, *chosen);
    cards = {};
  }
}

void Game::updatePause(Step& step) {
  std::optional<Screen> next;
  menu.update(step, [&](MenuRows& rows) {
    if (rows.button("Resume")) next = Screen::Playing;
    if (rows.button("Settings")) openSettings();
    if (rows.button(step.saveFailed() ? "Leave without saving" : "Save and leave")) next = Screen::Title;
  });
  playMenuSound(step.audio(), menu.event());
  if (menu.backPressed()) next = Screen::Playing;
  if (next) open(*next, step);
}

void Game::updateEnding(Step& step) {
  night.update({}, yard, step.dt());
  if (screenTime < 1) return;
  bool again = false;
  bool leave = false;
  menu.update(step, [&](MenuRows& rows) {
    again = rows.button("Another night");
    leave = rows.button(online ? "End the match" : "Title");
  });
  playMenuSound(step.audio(), menu.event());
  if (again) beginNight(step);
  if (leave && online) step.quit();
  if (leave && !online) open(Screen::Title, step);
}

void Game::openSettings() {
  settingsMenu.emplace(
      MenuOptions{.area = Rect{0, 104, screenArea.width, 224}, .width = 320, .rowHeight = 22, .gap = 3});
}

void Game::updateSettings(Step& step) {
  bool changed = false;
  bool done = false;
  settingsMenu->update(step, [&](MenuRows& rows) {
    rows.tabs(settingsTab, {"Sound", "Picture", "Controls"});
    if (settingsTab == 0) {
      changed |= rows.slider("Volume", settings.volume);
      changed |= rows.slider("Music", settings.music);
      changed |= rows.slider("Effects", settings.effects);
    } else if (settingsTab == 1) {
      bool fullScreen = step.window().fullScreen();
      if (rows.toggle("Full screen", fullScreen)) step.window().setFullScreen(fullScreen);
      changed |= rows.toggle("Screen shake", settings.shake);
      changed |= rows.toggle("Damage numbers", settings.damageNumbers);
    } else {
      rows.choice("Keys of", settingsSeat, {"Player 1", "Player 2", "Player 3", "Player 4"});
      for (Action& action : settings.controls[settingsSeat])
        changed |= rows.binding(action.name == "dash" ? "Dash" : "Move " + action.name, action);
      if (rows.button("Usual keys")) {
        settings.controls[settingsSeat] = Settings::usualControls();
        changed = true;
      }
    }
    done = rows.button("Back");
  });
  playMenuSound(step.audio(), settingsMenu->event());
  if (changed) applySettings(step);
  done = done || settingsMenu->backPressed();
  if (done || step.window().closeRequested()) step.save("settings", settings);
  if (done) settingsMenu.reset();
}

}  // namespace survivors
