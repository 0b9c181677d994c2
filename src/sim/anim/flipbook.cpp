#include <gesso/sim/anim/flipbook.hpp>

#include <gesso/sim/state/saved_state.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>

namespace gesso {

FlipbookClip FlipbookClip::strip(int count, double framesPerSecond, int row) {
  FlipbookClip clip{.frameTime = framesPerSecond > 0 ? 1 / framesPerSecond : 0};
  if (!expect(count <= 32'767, "FlipbookClip: a strip has at most 32,767 frames")) return clip;
  for (int column = 0; column < count; ++column) clip.cells.push_back({column, row});
  return clip;
}

bool FlipbookClip::valid() const {
  if (cells.empty() || frameCount < 0) return false;
  if (frameTimes.empty()) return isFinite(frameTime) && ticks::fromSeconds(frameTime) > 0;
  return frameTimes.size() == cells.size() &&
         std::ranges::all_of(frameTimes, [](double time) { return isAmount(time); });
}

Flipbook::Flipbook(FlipbookClip clip) { setClip(std::move(clip)); }

void Flipbook::setClip(FlipbookClip clip) {
  if (!expect(clip.valid(), "Flipbook: a clip needs at least one cell and a frame time above 0")) return;
  clip_ = std::move(clip);
  measure();
}

void Flipbook::measure() {
  ends_.clear();
  length_ = 0;
  if (!clip_.valid()) return;
  std::int64_t round = 0;
  ends_.reserve(clip_.cells.size());
  for (std::size_t index = 0; index < clip_.cells.size(); ++index) {
    const double time = clip_.frameTimes.empty() ? clip_.frameTime : clip_.frameTimes[index];
    round = std::min(round + ticks::fromSeconds(time), ticks::longest);
    ends_.push_back(round);
  }
  if (clip_.loop && clip_.frameCount == 0) return;
  const std::int64_t count = std::ssize(ends_);
  const std::int64_t last = (clip_.frameCount > 0 ? clip_.frameCount : count) - 1;
  const std::int64_t rounds = std::min(last / count, ticks::longest / (round + 1));
  length_ = std::max<std::int64_t>(1, rounds * round + ends_[last % count]);
}

void Flipbook::update(double dt) {
  if (checkStep(dt, "Flipbook")) clock_.advance(finished() ? 0 : dt);
}

int Flipbook::frame() const {
  if (ends_.empty()) return 0;
  if (ends_.back() == 0) return static_cast<int>(ends_.size()) - 1;
  const std::int64_t time = (finished() ? length_ - 1 : clock_.now) % ends_.back();
  return static_cast<int>(std::ranges::upper_bound(ends_, time) - ends_.begin());
}

GridCell Flipbook::cell() const { return clip_.cells.empty() ? GridCell{} : clip_.cells[frame()]; }

void Flipbook::migrate(SavedState& saved) {
  if (!saved.has("elapsed")) return;
  const auto elapsed = saved.get<std::int64_t>("elapsed");
  saved.set("clock", detail::TickClock{.now = elapsed, .before = saved.get<bool>("justFinished") ? 0 : elapsed});
  saved.remove("elapsed");
  saved.remove("justFinished");
}

bool Flipbook::gessoFinishLoad() {
  measure();
  return true;
}

}  // namespace gesso
