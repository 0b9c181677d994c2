#include "game.hpp"

#include "display.hpp"
#include "playfield.hpp"
#include "sounds.hpp"

#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/scenes.hpp>
#include <gesso/engine/ui/hud.hpp>

namespace pinball {
namespace {

/// The display has only capitals.
std::string launchLabel() {
  std::string label = controlLabel("launch");
  for (char& letter : label) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return label;
}

}  // namespace

RunOptions runOptions() {
  return {.title = "Nova pinball",
          .size = canvasSize,
          .background = "#08061a",
          .actions = {{"left", {Key::ArrowLeft, Key::KeyA, Key::KeyZ, Key::ShiftLeft, Key::PadLeftShoulder}},
                      {"right", {Key::ArrowRight, Key::KeyD, Key::Slash, Key::ShiftRight, Key::PadRightShoulder}},
                      {"launch", {Key::Space, Key::ArrowDown, Key::Enter, Key::PadA}},
                      {"nudge", {Key::ArrowUp, Key::KeyW, Key::PadB}},
                      {"music", {Key::KeyM, Key::PadY}}},
          .touchControls = {.left = {"left", "nudge"}, .right = {"right", "launch"}}};
}

void Game::start(Step& step) { loadRecords(step); }

/// Another window may have saved them, so the better score stays.
void Game::loadRecords(Step& step) {
  const Result<Records> saved = step.load<Records>("records");
  if (!saved) return warnOnce(saved.error().message);
  records = {std::max(records.best, saved->best), saved->music};
  if (records.best > saved->best) step.save("records", records);
}

void Game::update(Step& step) {
  if (step.saveChanged("records")) loadRecords(step);
  if (step.input().pressed("music")) {
    records.music = !records.music;
    step.save("records", records);
  }
  if (!playing && step.input().pressed("launch")) {
    match = {};
    show = {};
    playing = startKeyHeld = true;
    newRecord = false;
  }

  if (playing) {
    play(step);
  } else {
    if (match.over) match = {};
    match.update(step.dt(), autopilot(match, step.random()), step.random());
  }
  show.update(step.dt(), match, step.random());

  if (playing && records.music && !match.over) {
    step.audio().playMusic(music(match.multiball), {.volume = 0.45, .crossFade = 0.4});
  } else {
    step.audio().stopMusic(0.5);
  }
}

void Game::play(Step& step) {
  const Input& input = step.input();
  const auto held = [&](const char* action) { return input.down(action) || input.pressed(action); };
  startKeyHeld &= held("launch");
  match.update(step.dt(), {{held("left"), held("right")}, held("launch") && !startKeyHeld, input.pressed("nudge")},
               step.random());

  for (const Event& event : match.events) {
    playSound(step.audio(), event);
    // After every ball, so that leaving a good game unfinished does not lose its score.
    if (event.what != Happening::Bonus || match.score <= records.best) continue;
    if (!std::exchange(newRecord, true) && records.best > 0) show.announce("NEW RECORD");
    records.best = match.score;
    step.save("records", records);
  }
  if (match.over && match.events.empty() && show.announcements.empty()) {
    lastScore = match.score;
    playing = false;
  }
}

void Game::draw(Canvas& canvas, const Frame& frame) const {
  drawThrough(canvas, show.camera, frame, [&] { drawPlayfield(canvas, frame, match, show); });
  drawDisplay(canvas, frame.time);
}

void Game::drawDisplay(Canvas& canvas, double time) const {
  constexpr int upper = 2;
  constexpr int lower = 11;
  Display display;
  if (!playing) {
    const std::string pages[] = {"NOVA PINBALL", "BEST " + formatScore(records.best), "LAST " + formatScore(lastScore)};
    const int pageCount = 1 + (records.best > 0) + (lastScore > 0);
    display.print(pages[static_cast<int>(wrap(time / 2.5, 0, pageCount))], TextAlign::Center, upper);
    display.print("PRESS " + launchLabel() + " TO PLAY", TextAlign::Center, lower);
  } else if (!show.announcements.empty()) {
    display.print(show.announcements.front().text, TextAlign::Center, 3, 2);
    if (show.announcements.front().age < 0.1) display.invert();
  } else {
    const Mission& mission = match.mission();
    display.print(formatScore(match.score), TextAlign::Left, upper);
    display.print("BALL " + std::to_string(match.ball), TextAlign::Right, upper);
    if (match.tilted || match.multiball) {
      display.print(match.tilted ? "TILT" : "SHOOT THE GOLD ARROWS", TextAlign::Center, lower);
    } else if (!match.table.laneIsEmpty()) {
      display.print("HOLD " + launchLabel() + " AND LET GO", TextAlign::Center, lower);
    } else {
      display.print(std::string(mission.planet) + ":" + std::string(mission.task), TextAlign::Left, lower);
      display.print(std::to_string(mission.count - match.progress), TextAlign::Right, lower);
    }
  }
  display.draw(canvas);
}

void Game::drawDebug(Canvas& canvas, const Frame& /*frame*/) const {
  for (const Wall& wall : match.table.world.walls) {
    if (wall.enabled) drawWall(canvas, wall, wall.sensor ? gold : green);
  }
}

}  // namespace pinball
