// What a developer's tools do with a watched run.

#include "engine/host/interactive_loop.hpp"

namespace gesso {

void InteractiveLoop::moveTo(const RunPosition& position) {
  if (match_) return;
  paused_ = position.paused;
  speed_ = position.speed;
  marked_ = position.marked;
  looping_ = position.looping && marked_;
  unspentTime_ = 0;
  seek(position.step);
  if (status_ && options().persistent && !run_->frameRenderer().hasPicture()) {
    status_ = machine_.redraw(viewport().scale());
  }
}

void InteractiveLoop::retune(SharedTweaks tweaks, bool inRules) {
  constexpr double secondsAgain = 3;
  machine_.setTweaks(std::move(tweaks));
  if (!status_) return;
  if (inRules && (paused_ || looping_ || machine_.clipEnd())) {
    const std::int64_t now = simulation().steps();
    const std::int64_t from = looping_ ? marked_->first : now - std::llround(secondsAgain * options().stepRate);
    status_ = machine_.retune(std::min(from, now), viewport().scale());
    changeGame();
  } else if (paused_ && options().persistent) {
    status_ = machine_.redraw(viewport().scale());
  }
  travelled_ = travelled_ || paused_;  // The pause screen would hide the effect.
}

}  // namespace gesso
