#include <gesso/sim/anim/animator.hpp>
#include <gesso/sim/core/ticks.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>

namespace gesso {

Animator::Id Animator::add(Advance advance) {
  tasks_.emplace_hint(tasks_.end(), ++lastId_, Task{std::move(advance)});
  ++running_;
  return lastId_;
}

Animator::Id Animator::after(double seconds, std::function<void()> action) {
  return tween({.duration = seconds}, {}, std::move(action));
}

Animator::Id Animator::every(double seconds, std::function<void()> action) {
  const std::int64_t period = ticks::fromSeconds(seconds);
  if (!expect(period > 0 && action, "Animator::every needs an action and a period above 0; it will not run")) {
    return ++lastId_;
  }
  return add([period, action = std::move(action), elapsed = std::int64_t{0}](double dt, const bool& cancelled) mutable {
    constexpr std::int64_t mostCalls = 10'000;
    elapsed += ticks::fromSeconds(dt);
    const std::int64_t due = std::min(elapsed / period, mostCalls);
    elapsed %= period;
    for (std::int64_t call = 0; call < due && !cancelled; ++call) action();
    return true;
  });
}

void Animator::cancel(Id id) {
  if (const auto found = tasks_.find(id); found != tasks_.end()) end(found->second);
}

void Animator::clear() {
  for (auto& [id, task] : tasks_) end(task);
  if (!updating_) tasks_.clear();
}

bool Animator::running(Id id) const {
  const auto found = tasks_.find(id);
  return found != tasks_.end() && !found->second.ended;
}

void Animator::update(double dt) {
  if (!checkStep(dt, "Animator") || !expect(!updating_, "Animator: a callback called update; that was ignored")) return;
  updating_ = true;
  const Id newest = lastId_;
  for (auto& [id, task] : tasks_) {
    if (id > newest) break;
    if (!task.ended && !task.advance(dt, task.ended)) end(task);
  }
  std::erase_if(tasks_, [](const auto& each) { return each.second.ended; });
  updating_ = false;
}

}  // namespace gesso
