#include <gesso/anim/animator.hpp>

#include "anim/ticks.hpp"
#include "math/checks.hpp"

#include <algorithm>

namespace gesso {

Animator::Id Animator::add(Advance advance) {
  tasks_.push_back({++lastId_, std::move(advance)});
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
  const auto task = std::ranges::find(tasks_, id, &Task::id);
  if (task != tasks_.end()) task->ended = true;
}

void Animator::clear() {
  for (Task& task : tasks_) task.ended = true;
}

bool Animator::running(Id id) const {
  return std::ranges::any_of(tasks_, [id](const Task& task) { return task.id == id && !task.ended; });
}

int Animator::size() const { return static_cast<int>(std::ranges::count(tasks_, false, &Task::ended)); }

void Animator::update(double dt) {
  if (!checkStep(dt, "Animator") || !expect(!updating_, "Animator: a callback called update; that was ignored")) return;
  updating_ = true;
  const Id newest = lastId_;
  for (Task& task : tasks_) {
    if (task.id > newest) break;
    if (!task.ended && !task.advance(dt, task.ended)) task.ended = true;
  }
  tasks_.remove_if([](const Task& task) { return task.ended; });
  updating_ = false;
}

}  // namespace gesso
