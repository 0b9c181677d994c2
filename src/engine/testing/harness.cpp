#include <gesso/engine/audio/mixer.hpp>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/sim/core/warning.hpp>

#include "engine/runner/frame_renderer.hpp"
#include "engine/runner/run_plan.hpp"
#include "engine/testing/golden.hpp"
#include "engine/testing/test_run.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

struct HarnessBase::Impl {
  Impl(RunPlan startingPlan, Simulation startingSimulation)
      : plan(std::move(startingPlan)), simulation(std::move(startingSimulation)), frameRenderer(plan.options(), 0) {}

  std::unique_ptr<Impl> copy() const {
    std::optional<Simulation> copied = simulation.copy();
    GESSO_ASSERT(copied, "a Harness can be copied only if its game can");
    auto other = std::make_unique<Impl>(plan, std::move(*copied));
    other->pending = pending;
    other->sounds = sounds;
    other->rumbles = rumbles;
    if (plan.options().persistent) other->frameRenderer.copyPicture(frameRenderer);
    return other;
  }

  void draw() { frameRenderer.draw(simulation, {.dt = simulation.dt(), .time = simulation.time(), .fps = 60}, 1); }

  void step(const RunPlan& following) {
    pending.dt = 1 / plan.options().stepRate;
    following.step(simulation, std::exchange(pending, {}));
    for (const Playback& playback : simulation.audio().playbacks()) {
      if (playback.fresh) sounds.push_back(playback);
    }
    rumbles.insert(rumbles.end(), simulation.rumbles().begin(), simulation.rumbles().end());
    if (plan.options().persistent) draw();
  }

  Result<void> play(std::string_view path, std::optional<std::int64_t> steps, bool verify) {
    Result<Recording> recording = loadRecording(path);
    if (!recording) return recording.error();
    RunPlan replay = plan;
    replay.stepLimit = steps;
    if (Result<void> followed = replay.follow(std::move(*recording)); !followed) return followed;
    if (verify || replay.recording()->cutShort)
      std::ranges::for_each(replay.caveats(), [](const auto& note) { warnOnce(note); });
    plan.givenSaves = replay.givenSaves;
    simulation = replay.start();
    frameRenderer.forgetPicture();
    pending = {};
    sounds.clear();
    rumbles.clear();
    mixer.reset();
    while (true) {
      Result<void> same = verify ? replay.verify(simulation) : Result<void>();
      if (!same || replay.finished(simulation)) return same;
      step(replay);
    }
  }

  RunPlan plan;
  Simulation simulation;
  FrameRenderer frameRenderer;
  StepInput pending;
  std::vector<Playback> sounds;
  std::vector<RumbleRequest> rumbles;
  std::optional<Mixer> mixer;  ///< Only while every step is listened to.
};

HarnessBase::HarnessBase(detail::GameFactory makeGame, const RunOptions& options,
                         const HarnessOptions& harnessOptions) {
  RunPlan plan = planForTest(makeGame, options, harnessOptions);
  Simulation simulation = plan.start();
  impl_ = std::make_unique<Impl>(std::move(plan), std::move(simulation));
}

HarnessBase::HarnessBase(const HarnessBase& other) : impl_(other.impl_->copy()) {}
HarnessBase::HarnessBase(HarnessBase&& other) noexcept = default;
HarnessBase& HarnessBase::operator=(const HarnessBase& other) { return *this = HarnessBase(other); }
HarnessBase& HarnessBase::operator=(HarnessBase&& other) noexcept = default;
HarnessBase::~HarnessBase() = default;

detail::AnyGame& HarnessBase::anyGame() const { return impl_->simulation.game(); }

void HarnessBase::hold(Control control, int player) {
  send({.type = InputEvent::Type::KeyDown, .key = keyOf(control, impl_->simulation, player), .player = player});
}

void HarnessBase::release(Control control, int player) {
  send({.type = InputEvent::Type::KeyUp, .key = keyOf(control, impl_->simulation, player), .player = player});
}

void HarnessBase::send(const InputEvent& event) {
  GESSO_ASSERT(event.player < impl_->plan.maxPlayers(), "the game has no such player; they count from 0");
  impl_->pending.events.push_back(event);
}

void HarnessBase::setTweak(std::string_view name, std::string_view text) {
  impl_->pending.tweaks[std::string(name)] = text;
}

void HarnessBase::tap(Control control, int player) {
  const Key key = keyOf(control, impl_->simulation, player);
  hold(key, player);
  step();
  release(key, player);
}

std::vector<float> HarnessBase::listen(std::int64_t count) {
  Mixer& mixer = impl_->mixer ? *impl_->mixer : impl_->mixer.emplace();
  const auto samplesSoFar = [&] { return 2 * std::llround(impl_->simulation.time() * Mixer::rate); };
  const std::int64_t first = samplesSoFar();
  std::vector<float> samples;
  for (; count > 0 && !hasQuit(); --count) {
    impl_->step(impl_->plan);
    mixer.follow(audio());
    const std::size_t mixed = samples.size();
    samples.resize(samplesSoFar() - first);
    mixer.mix(std::span(samples).subspan(mixed));
  }
  return samples;
}

std::vector<Playback> HarnessBase::takeSounds() { return std::exchange(impl_->sounds, {}); }
std::vector<RumbleRequest> HarnessBase::takeRumbles() { return std::exchange(impl_->rumbles, {}); }
const MatchRequest* HarnessBase::matchRequest() const { return impl_->simulation.matchRequest(); }
const WindowRequests& HarnessBase::window() const { return impl_->simulation.window().requests(); }

const Audio& HarnessBase::audio() const { return impl_->simulation.audio(); }

std::vector<std::pair<std::string, std::string>> HarnessBase::saves() const {
  return savesOf(impl_->plan, &impl_->simulation);
}

void HarnessBase::changeSave(std::string_view slot, std::string text) {
  // A copy of the harness shares the history so far.
  std::shared_ptr<SaveHistory>& saves = impl_->plan.givenSaves;
  saves = std::make_shared<SaveHistory>(*saves);
  saves->add(slot, SlotContents::of(std::move(text)), steps());
  impl_->pending.changedSlots.emplace_back(slot);
}

void HarnessBase::step(std::int64_t count) {
  impl_->mixer.reset();
  for (; count > 0 && !hasQuit(); --count) impl_->step(impl_->plan);
}

std::int64_t HarnessBase::steps() const { return impl_->simulation.steps(); }
bool HarnessBase::hasQuit() const { return impl_->simulation.hasQuit(); }
std::uint64_t HarnessBase::hash() const { return impl_->simulation.hash(); }
std::string HarnessBase::dump() const { return impl_->simulation.dump(); }

ImageData HarnessBase::picture() {
  if (!impl_->plan.options().persistent || !impl_->frameRenderer.hasPicture()) impl_->draw();
  return impl_->frameRenderer.canvas().toImage().toImageData();
}

Result<void> HarnessBase::matchGolden(std::string_view path, const GoldenOptions& options) {
  return compareWithGolden(picture(), path, options);
}

Result<void> HarnessBase::verifyReplay(std::string_view path, std::optional<std::int64_t> steps) {
  return impl_->play(path, steps, true);
}

Result<void> HarnessBase::playReplay(std::string_view path, std::optional<std::int64_t> steps) {
  return impl_->play(path, steps, false);
}

}  // namespace gesso
