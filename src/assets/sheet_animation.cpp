#include <gesso/assets/sprite_sheet.hpp>

#include <algorithm>
#include <numeric>

#include "anim/ticks.hpp"
#include "math/checks.hpp"

namespace gesso {

SheetAnimation::SheetAnimation(const SpriteSheet& sheet, std::string_view tag, std::optional<int> repeat) {
  play(sheet, tag, repeat);
}

bool SheetAnimation::play(const SpriteSheet& sheet, std::string_view tag, std::optional<int> repeat) {
  if (tag == tag_ && !cycle_.empty()) return true;
  SheetTag everyFrame;
  if (tag.empty()) {
    everyFrame.frames.resize(sheet.frames().size());
    std::iota(everyFrame.frames.begin(), everyFrame.frames.end(), 0);
  }
  const SheetTag* found = tag.empty() ? &everyFrame : sheet.findTag(tag);
  if (!found || found->frames.empty()) {
    warnOnce("SheetAnimation: the sheet has no tag \"" + std::string(tag) + '"');
    return false;
  }
  const std::int64_t passes = repeat.value_or(found->repeat);
  if (!expect(passes >= 0, "SheetAnimation: the repeat count must not be negative")) return false;

  const std::int64_t count = std::ssize(found->frames);
  const bool turns = found->pingPong && count > 1;  // The frame at each turn shows once.
  cycle_.clear();
  std::int64_t end = 0;
  for (std::int64_t step = 0; step < (turns ? 2 * count - 2 : count); ++step) {
    const int frame = found->frames[step < count ? step : 2 * count - 2 - step];
    end = ticks::add(end, sheet.frames()[frame].duration);
    cycle_.push_back({frame, end});
  }
  length_ = 0;
  if (passes > 0) {
    const std::int64_t lastStep = turns ? passes * (count - 1) : passes * count - 1;
    const std::int64_t cycles = std::min(lastStep / std::ssize(cycle_), ticks::longest / (end + 1));
    length_ = std::max<std::int64_t>(1, cycles * end + cycle_[lastStep % std::ssize(cycle_)].end);
  }
  tag_ = tag;
  restart();
  return true;
}

void SheetAnimation::update(double dt) {
  if (!checkStep(dt, "SheetAnimation")) return;
  const bool wasFinished = finished();
  if (!wasFinished) elapsed_ = ticks::add(elapsed_, dt);
  justFinished_ = !wasFinished && finished();
}

void SheetAnimation::restart() {
  elapsed_ = 0;
  justFinished_ = false;
}

int SheetAnimation::frame() const {
  if (cycle_.empty()) return 0;
  if (cycle_.back().end <= 0) return cycle_.back().frame;
  const std::int64_t time = (finished() ? length_ - 1 : elapsed_) % cycle_.back().end;
  return std::ranges::upper_bound(cycle_.begin(), cycle_.end() - 1, time, {}, &Showing::end)->frame;
}

bool SheetAnimation::gessoSound() const { return ticks::areCounts(length_, elapsed_); }

}  // namespace gesso
