#include <gesso/audio/mixer.hpp>
#include <gesso/base/warning.hpp>
#include <gesso/runner/harness.hpp>

#include "runner/golden.hpp"
#include "runner/plan.hpp"
#include "runner/stage.hpp"

#include <cmath>

namespace gesso {

struct HarnessBase::Impl {
  Impl(Plan startingPlan, Session startingSession)
      : plan(std::move(startingPlan)), session(std::move(startingSession)), stage(plan.options(), 0) {}

  std::unique_ptr<Impl> copy() const {
    std::optional<Session> copied = session.copy();
    GESSO_ASSERT(copied, "a Harness can be copied only if its game can");
    auto other = std::make_unique<Impl>(plan, std::move(*copied));
    other->pending = pending;
    other->sounds = sounds;
    if (plan.options().persistent) other->stage.copyPicture(stage);
    return other;
  }

  Key keyOf(Control control) const {
    if (control.action.empty()) return control.key;
    const std::span<const Key> keys = session.input().keysOf(control.action);
    const std::optional<Key> key = keys.empty() ? keyNamed(control.action) : keys.front();
    GESSO_ASSERT(key, ("there is no action or key named \"" + std::string(control.action) + "\"").c_str());
    return *key;
  }

  void draw() { stage.draw(session, {.dt = session.dt(), .time = session.time(), .fps = 60}, 1); }

  void step(const Plan& following) {
    following.step(session, {.dt = 1 / plan.options().stepRate, .events = std::exchange(pending, {})}, Loading::Wait);
    for (const Playback& playback : session.audio().playbacks()) {
      if (playback.fresh) sounds.push_back(playback);
    }
    if (plan.options().persistent) draw();
  }

  Result<void> play(std::string_view path, std::optional<std::int64_t> steps, bool verify) {
    Result<Recording> recording = loadRecording(path);
    if (!recording) return recording.error();
    if (recording->cutShort) warnOnce(std::string(path) + ": is cut short; playing the part that is whole");
    Plan replay = plan;
    replay.stepLimit = steps;
    if (Result<void> followed = replay.follow(std::move(*recording)); !followed) return followed;
    session = replay.start();
    stage.forgetPicture();
    pending.clear();
    sounds.clear();
    mixer.reset();
    while (true) {
      Result<void> same = verify ? replay.verify(session) : Result<void>();
      if (!same || replay.finished(session)) return same;
      step(replay);
    }
  }

  Plan plan;
  Session session;
  Stage stage;
  std::vector<InputEvent> pending;
  std::vector<Playback> sounds;
  std::optional<Mixer> mixer;  ///< Only while every step is listened to.
};

HarnessBase::HarnessBase(detail::GameFactory makeGame, const RunOptions& options,
                         const HarnessOptions& harnessOptions) {
  Plan plan(makeGame, options);
  plan.setup.seed = harnessOptions.seed;
  for (const auto& [name, value] : harnessOptions.flags) {
    GESSO_ASSERT(plan.setup.flags.contains(name), ("RunOptions::flags has no flag named \"" + name + "\"").c_str());
    plan.setup.flags[name] = value;
  }
  for (const auto& [slot, text] : harnessOptions.saves)
    plan.setup.saves[slot] = std::make_shared<const std::string>(text);
  Session session = plan.start();
  impl_ = std::make_unique<Impl>(std::move(plan), std::move(session));
}

HarnessBase::HarnessBase(const HarnessBase& other) : impl_(other.impl_->copy()) {}
HarnessBase::HarnessBase(HarnessBase&& other) noexcept = default;
HarnessBase& HarnessBase::operator=(const HarnessBase& other) { return *this = HarnessBase(other); }
HarnessBase& HarnessBase::operator=(HarnessBase&& other) noexcept = default;
HarnessBase::~HarnessBase() = default;

detail::AnyGame& HarnessBase::anyGame() const { return impl_->session.game(); }

void HarnessBase::hold(Control control) { send(InputEvent::down(impl_->keyOf(control))); }
void HarnessBase::release(Control control) { send(InputEvent::up(impl_->keyOf(control))); }
void HarnessBase::send(const InputEvent& event) { impl_->pending.push_back(event); }

void HarnessBase::tap(Control control) {
  const Key key = impl_->keyOf(control);
  hold(key);
  step();
  release(key);
}

std::vector<float> HarnessBase::listen(std::int64_t count) {
  Mixer& mixer = impl_->mixer ? *impl_->mixer : impl_->mixer.emplace();
  const auto samplesSoFar = [&] { return 2 * std::llround(impl_->session.time() * Mixer::rate); };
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
const Audio& HarnessBase::audio() const { return impl_->session.audio(); }

std::vector<std::pair<std::string, std::string>> HarnessBase::saves() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const auto& [slot, text] : impl_->session.saves()) all.emplace_back(slot, *text);
  return all;
}

void HarnessBase::step(std::int64_t count) {
  impl_->mixer.reset();
  for (; count > 0 && !hasQuit(); --count) impl_->step(impl_->plan);
}

std::int64_t HarnessBase::steps() const { return impl_->session.steps(); }
bool HarnessBase::hasQuit() const { return impl_->session.hasQuit(); }
std::uint64_t HarnessBase::hash() const { return impl_->session.hash(); }
std::string HarnessBase::dump() const { return detail::dump(impl_->session.state()); }

ImageData HarnessBase::picture() {
  if (!impl_->plan.options().persistent || !impl_->stage.hasPicture()) impl_->draw();
  return impl_->stage.canvas().toImage().toImageData();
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
