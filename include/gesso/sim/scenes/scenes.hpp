#pragma once

#include <gesso/sim/anim/playhead.hpp>
#include <gesso/sim/core/hooks.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/color.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace gesso {

/// How a `Transition` covers the picture.
enum class TransitionStyle : std::uint8_t { Fade, Wipe, Iris };

/// Covers the old scene with a colour, changes scene at the midpoint, and uncovers the new one.
struct Transition {
  double duration = 0;  ///< Of both halves together; 0 is a cut.
  TransitionStyle style = TransitionStyle::Fade;
  Color color{0, 0, 0};
  GESSO_FIELDS(duration, style, color)
};

/// A game's state machine: a stack of scenes, each one of the types `Scene...`. Only the top one is updated, and all
/// are drawn from the bottom up (see `drawScenes`), so a pause menu shows over a frozen game.
///
/// A scene may have any of `enter()`, `start(context...)`, `update(context...)`, `exit()` and `draw`. All but `draw`
/// may take this machine as a last parameter, `auto& scenes`. A change that they ask for is made after they return. A
/// scene's constructor takes its arguments.
template <typename... Scene>
class Scenes {
 public:
  /// Any one of the scenes.
  using Any = std::variant<Scene...>;

  /// With no scene, updating and drawing do nothing.
  Scenes() = default;
  /// Starts with `first`.
  template <typename First>
    requires(std::is_same_v<First, Scene> || ...)
  Scenes(First first) {
    change(std::move(first));
  }

  /// Exits every scene, from the top down, then enters `next`, even if it is of the same type as the current one.
  void change(Any next, const Transition& transition = {}) { request({Action::Change, std::move(next), transition}); }
  /// Enters `next` on top of the current scene, which is frozen and does not exit.
  void push(Any next, const Transition& transition = {}) { request({Action::Push, std::move(next), transition}); }
  /// Exits the top scene, if there is one.
  void pop(const Transition& transition = {}) { request({Action::Pop, std::nullopt, transition}); }

  /// Passes the `Step` and any more `context` to the top scene's `update`, and to the `start` of each new scene.
  /// A scene that is being covered is frozen.
  template <detail::StepLike GameStep, typename... Context>
  void update(GameStep& step, Context&... context) {
    update(step.dt(), step, context...);
  }
  /// The same for a loop of your own.
  template <typename... Context>
  void update(double dt, Context&... context) {
    if (busy_) return warnOnce("Scenes: a scene called update on its own machine; that was ignored");
    startNewScenes(context...);
    busy_ = true;
    curtain_.update(dt);
    if (!closing_ && !stack_.empty()) std::visit([&](auto& scene) { callUpdate(scene, context...); }, stack_.back());
    busy_ = false;
    applyRequests();
    startNewScenes(context...);
  }

  /// Whether there is no scene.
  bool empty() const { return stack_.empty(); }
  /// Whether the top scene is a `T`.
  template <typename T>
  bool is() const {
    return !stack_.empty() && std::holds_alternative<T>(stack_.back());
  }
  /// The topmost scene of that type, or null. The pointer is good until the next change.
  template <typename T>
  const T* find() const {
    for (auto scene = stack_.rbegin(); scene != stack_.rend(); ++scene) {
      if (const T* found = std::get_if<T>(&*scene)) return found;
    }
    return nullptr;
  }
  template <typename T>
  T* find() {
    return const_cast<T*>(std::as_const(*this).template find<T>());
  }
  /// From the bottom up.
  const std::vector<Any>& stack() const { return stack_; }

  /// Whether a transition is covering the top scene, which is then frozen.
  bool leaving() const { return closing_; }
  /// The latest transition.
  const Transition& transition() const { return transition_; }
  /// How much of the picture the transition covers: 0, rising to 1 and falling again.
  double cover(const Frame& frame = {}) const {
    if (closing_) return curtain_.progress(frame);
    return transition_.duration > 0 ? 1 - curtain_.progress(frame) : 0;
  }

 private:
  enum class Action : std::uint8_t { Change, Push, Pop };
  struct Request {
    Action action = Action::Pop;
    std::optional<Any> next{};
    Transition transition{};
    GESSO_FIELDS(action, next, transition)
  };

  void request(Request wanted) {
    if (!(wanted.transition.duration >= 0 && wanted.transition.duration <= 1e9)) {
      return warnOnce("Scenes: a transition's duration must be from 0 to 1e9; the scene was not changed");
    }
    requests_.push_back(std::move(wanted));
    applyRequests();
  }

  void applyRequests() {
    if (busy_) return;
    busy_ = true;
    for (int made = 0; !requests_.empty() && covered(requests_.front().transition); ++made) {
      if (made == 1000) {
        warnOnce("Scenes: enter and exit asked for 1,000 changes in a row; the rest were dropped");
        requests_.clear();
        break;
      }
      Request next = std::move(requests_.front());
      requests_.erase(requests_.begin());
      apply(next);
    }
    busy_ = false;
  }

  template <typename... Context>
  void startNewScenes(Context&... context) {
    for (int count = 0; started_ < stack_.size(); ++count) {
      if (count == 1000) return warnOnce("Scenes: 1,000 scenes started in one update; the rest wait for the next");
      busy_ = true;
      std::visit([&](auto& scene) { callStart(scene, context...); }, stack_[started_++]);
      busy_ = false;
      applyRequests();
    }
  }

  /// Runs the first half of a transition, and starts the second once that is over.
  bool covered(const Transition& transition) {
    if (transition.duration == 0) return true;
    if (closing_ && curtain_.running()) return false;
    const double alreadyCovered = closing_ ? 0 : cover();
    closing_ = !closing_;
    transition_ = transition;
    curtain_ = Playhead({.duration = transition.duration / 2});
    curtain_.seek(alreadyCovered * transition.duration / 2);
    return !closing_;
  }

  void apply(Request& wanted) {
    while (wanted.action != Action::Push && !stack_.empty()) {
      std::visit([&](auto& scene) { callExit(scene); }, stack_.back());
      stack_.pop_back();
      if (started_ > stack_.size()) --started_;
      if (wanted.action == Action::Pop) break;
    }
    if (wanted.next) std::visit([&](auto& scene) { callEnter(scene); }, stack_.emplace_back(std::move(*wanted.next)));
  }

  template <typename T>
  void callEnter(T& scene) {
    if constexpr (requires { scene.enter(*this); }) {
      scene.enter(*this);
    } else if constexpr (requires { scene.enter(); }) {
      scene.enter();
    } else {
      static_assert(!requires { &T::enter; }, "gesso: a scene's `enter` takes no context; `start` does");
    }
  }
  template <typename T>
  void callExit(T& scene) {
    if constexpr (requires { scene.exit(*this); }) {
      scene.exit(*this);
    } else if constexpr (requires { scene.exit(); }) {
      scene.exit();
    } else {
      static_assert(!requires { &T::exit; }, "gesso: a scene's `exit` takes no context");
    }
  }

  template <typename T, typename... Context>
  void callStart(T& scene, Context&... context) {
    if constexpr (requires { scene.start(context..., *this); }) {
      scene.start(context..., *this);
    } else if constexpr (requires { scene.start(context...); }) {
      scene.start(context...);
    } else {
      static_assert(
          !requires { &T::start; } || requires { sizeof scene.start; },
          "gesso: a scene's `start` takes all that Scenes::update passes on, and then perhaps `auto& scenes`");
    }
  }
  template <typename T, typename... Context>
  void callUpdate(T& scene, Context&... context) {
    if constexpr (requires { scene.update(context..., *this); }) {
      scene.update(context..., *this);
    } else if constexpr (requires { scene.update(context...); }) {
      scene.update(context...);
    } else {
      static_assert(!detail::mentions<T, detail::NamesUpdate>,
                    "gesso: a scene's `update` is public, and takes all that Scenes::update passes on, and then "
                    "perhaps `auto& scenes`");
    }
  }

  std::vector<Any> stack_;
  std::vector<Request> requests_;
  Transition transition_;
  Playhead curtain_;
  std::uint32_t started_ = 0;  // How many scenes, from the bottom.
  bool closing_ = false;
  bool busy_ = false;
  GESSO_FIELDS(stack_, requests_, transition_, curtain_, started_, closing_)
  GESSO_DETAIL_SCRATCH(busy_)
};

}  // namespace gesso
