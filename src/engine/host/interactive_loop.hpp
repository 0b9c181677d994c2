#pragma once

#include "engine/devtools/overlay.hpp"
#include "engine/devtools/time_machine.hpp"
#include "engine/host/online_match.hpp"
#include "engine/host/run_position.hpp"

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/time/clocks.hpp>

namespace gesso {

/// What a window is to show: `picture`, stretched over `area` without smoothing, on black.
struct Screen {
  const Canvas* picture = nullptr;
  Rect area{};  ///< In the window's pixels.
  /// Goes over a picture that is on a device. On the CPU, the picture includes it.
  const Canvas* overlay = nullptr;
};

/// A run that someone is watching: its pace, pause, time travel and overlays. It knows no window system and no clock;
/// a `Platform` tells it what happens, and asks it what to do.
class InteractiveLoop {
 public:
  explicit InteractiveLoop(std::unique_ptr<GameRun> run);

  const GameRun& run() const { return *run_; }
  GameRun& run() { return *run_; }
  /// The run whose recording is being made: that of a match, if there is one.
  GameRun& recordedRun() { return match_ && match_->run() ? *match_->run() : *run_; }
  bool inMatch() const { return match_ != nullptr; }
  /// What the window shows.
  const Simulation& simulation() const { return match_ && match_->shown() ? *match_->shown() : run_->simulation(); }
  const TimeMachine& timeMachine() const { return machine_; }
  DebugOverlay& overlay() { return overlay_; }

  /// For when the device that the run began with is lost, or back. See `FrameRenderer::useDevice`.
  Result<void> useDevice(std::shared_ptr<Device> device) { return run_->frameRenderer().useDevice(std::move(device)); }

  /// Positions are in the window's points. Returns whether the event was the runner's own.
  bool handle(InputEvent event);
  void resize(const WindowSize& size) { window_.resize(size); }
  void setHidden(bool hidden);
  /// For a host's own button, which no game can capture.
  void togglePause();
  /// For when the host has entered or left full screen by itself.
  void noteFullScreen(bool fullScreen) { window_.setFullScreen(fullScreen); }
  /// It follows the keyboard and pads by itself. A host that shows buttons says when they are in use.
  PlayerControls& controls() { return run_->frameRenderer().controls(); }
  /// The text that an input method is composing, which is shown over the game. Empty when there is none.
  void setComposition(std::string text) { composition_ = std::move(text); }

  /// Runs the steps that are due at `timestamp`, in seconds, and draws. Nothing if hidden, or held back by the cap.
  std::optional<Screen> frame(double timestamp);

  /// Whether nothing will change until an event comes.
  bool idle() const { return stopped(); }
  /// Seconds until the frame cap allows another frame.
  double capWait(double timestamp) const { return cap_ ? cap_->wait(timestamp) : 0; }
  /// Its title lasts until the next call into the loop.
  WindowWishes takeWishes();
  /// Null until the game first makes a sound, so that a silent game needs no device.
  Mixer* mixer() const { return mixer_.get(); }
  bool done() const {
    return !status_ || closed_ || (!paused_ && !looping_ && !match_ && run_->plan().finished(simulation()));
  }

  /// Ends the run, and writes what was asked for. Call it once.
  Result<void> finish();

  // For a developer's tools.

  TimeMachine& timeMachine() { return machine_; }
  bool isDown(Key key) const { return actual_.down(key); }
  WindowLink& window() { return window_; }
  RunPosition position() const { return {simulation().steps(), paused_, speed_, marked_, looping_}; }
  /// Goes as near as it can. Call it too after the run has been moved in any other way.
  void moveTo(const RunPosition& position);
  /// More keys, for the scrubber to name.
  void setHint(std::string hint) { hint_ = std::move(hint); }
  /// While it is held, it takes no step, and no event but one to close.
  void hold(bool held) { held_ = held; }
  /// For a run that is started again whenever a file changes.
  void stopReloadingAssets() { reloadsAssets_ = false; }
  /// Makes the tweaks these. If `inRules`, a run that is paused or looping, or a clip, is played again to show them.
  void retune(SharedTweaks tweaks, bool inRules);
  /// Has the next step get these in place of the player's, unless the run is moved before it.
  void repeatEvents(std::vector<InputEvent> events) { repeated_ = std::move(events); }

 private:
  const RunOptions& options() const { return run_->plan().options(); }
  WindowViewport viewport() const { return {window_.size(), simulation().size(), options().scaling}; }
  bool stopped() const { return !match_ && (paused_ || held_ || dragging_ || (hidden_ && options().pauseWhenHidden)); }
  bool hearsPlayer() const { return !stopped() && !looping_; }
  Scrubber scrubber() const;
  bool scrubberShows() const;

  bool gameWants(Key key) const;
  /// These return whether the event was the runner's, and so is not for the game.
  bool handleCommand(Key key, bool repeat);
  bool handleTravelKey(Key key);
  bool handlePointer(const InputEvent& event);

  void give(InputEvent event);
  void catchUp();
  void reloadAssets(double timestamp);
  void step(double dt);
  /// Gives a game that watches for it one more step. The loop is then done, unless that step has refused.
  void requestClose();
  /// One step outside the frames, for news that cannot wait.
  void stepNow(InputEvent::Type news);
  void seek(std::int64_t target);
  void advance(double frameTime);
  void advanceLoop(double frameTime);
  void listen(const Audio& audio);
  void beginMatch(const MatchRequest* request);
  void advanceMatch(double timestamp);
  void endMatch();
  /// For when the game that is shown is no longer the one that had the input and made the sound.
  void changeGame();
  Screen compose(const Frame& frame);

  std::unique_ptr<GameRun> run_;
  TimeMachine machine_;
  std::unique_ptr<OnlineMatch> match_;  ///< While there is one, `run_` waits.
  Result<void> status_;
  WindowLink window_;
  std::unique_ptr<Mixer> mixer_;

  FrameClock clock_;
  FixedStep fixedStep_;
  std::optional<FrameCap> cap_;
  FpsMeter meter_;
  std::optional<double> previousTimestamp_;
  double unspentTime_ = 0;  ///< Of a variable step: less than a tick.
  double shownTime_ = 0;
  double reloadedAt_ = 0;
  bool blends_ = false;  ///< False from a seek or a single step until the next step played, to show that step exactly.
  double speed_ = 1;
  std::optional<Stretch> marked_;
  bool looping_ = false;
  bool held_ = false;
  bool reloadsAssets_ = true;
  std::string hint_;

  Input actual_;  ///< What the player is doing.
  Input given_;   ///< What the game has been told, or will be by `pending_`.
  std::vector<InputEvent> pending_;
  bool behind_ = false;  ///< Whether those two may differ.
  std::optional<std::vector<InputEvent>> repeated_;

  bool paused_ = false;
  bool hidden_ = false;
  bool travelled_ = false;  ///< Since the pause began.
  bool dragging_ = false;
  bool closed_ = false;
  std::string composition_;
  Vec2 pointer_;  ///< In points, from the corner of the picture.
  std::optional<std::int64_t> draggedTo_;
  DebugOverlay overlay_;
  std::optional<Canvas> layer_;
  double layerDensity_ = 0;
};

}  // namespace gesso
