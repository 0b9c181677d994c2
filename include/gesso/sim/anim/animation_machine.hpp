#pragma once

#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/anim/playhead.hpp>
#include <gesso/sim/core/assert.hpp>
#include <gesso/sim/core/warning.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// Where an event leads from a state.
struct AnimationRule {
  std::string event{};
  std::string target{};
  GESSO_FIELDS(event, target)
};

/// One state of an `AnimationMachine`, and the events that lead out of it.
template <typename Animation>
struct AnimationState {
  std::string name{};
  Animation animation{};
  std::vector<AnimationRule> on{};
  double fade = 0;  ///< Seconds that the cross-fade into this state takes; 0 is a cut.
  GESSO_FIELDS(name, animation, on, fade)
};

/// Named animations, the events that lead from one to another, and cross-fades between them.
/// `Animation` is a `Flipbook`, a `Tween` or any copyable type with `update(dt)`. Entering a state plays a fresh copy
/// of its animation, while the ones that are fading out play on.
template <typename Animation>
class AnimationMachine {
 public:
  /// One animation that is showing, and how much. The weights of all add up to 1.
  struct Layer {
    Animation animation{};
    double weight = 1;
    GESSO_FIELDS(animation, weight)
  };

  AnimationMachine() : AnimationMachine({AnimationState<Animation>{}}) {}
  /// Starts in the first state. There must be one.
  AnimationMachine(std::initializer_list<AnimationState<Animation>> states) : states_(states) {
    GESSO_ASSERT(!states_.empty(), "an AnimationMachine needs at least one state");
    layers_.push_back({states_.front().animation, 1});
  }

  /// Returns whether the state changed. Setting the current state does nothing, and an unknown one is reported.
  bool set(std::string_view name) {
    if (name == state()) return false;
    for (unsigned index = 0; index < states_.size(); ++index) {
      if (states_[index].name != name) continue;
      enter(index);
      return true;
    }
    warnOnce("AnimationMachine: there is no state \"" + std::string(name) + "\"");
    return false;
  }

  /// Returns whether the state changed. An event that the current state has no rule for is ignored.
  bool send(std::string_view event) {
    for (const AnimationRule& rule : states_[current_].on) {
      if (rule.event == event) return set(rule.target);
    }
    return false;
  }

  /// Advances every animation that is showing, and the cross-fade.
  void update(double dt) {
    for (Layer& layer : layers_) layer.animation.update(dt);
    if (layers_.size() == 1) return;
    const double oldShare = 1 - fade_.progress();
    fade_.update(dt);
    if (!fade_.running()) return cutToNewest();
    for (Layer& layer : layers_) layer.weight *= (1 - fade_.progress()) / oldShare;
    layers_.back().weight = fade_.progress();
  }

  /// The current state's name.
  const std::string& state() const { return states_[current_].name; }
  /// The current state's animation.
  const Animation& animation() const { return layers_.back().animation; }
  /// From the oldest to the current one.
  const std::vector<Layer>& layers() const { return layers_; }

  /// Mixes `sample(animation)` over the layers by their weights. What it returns must have a `lerp`.
  template <typename Sample>
  auto blend(Sample&& sample) const {
    auto mixed = sample(layers_.front().animation);
    double total = layers_.front().weight;
    for (std::size_t i = 1; i < layers_.size(); ++i) {
      total += layers_[i].weight;
      if (total > 0) mixed = detail::interpolate(mixed, sample(layers_[i].animation), layers_[i].weight / total);
    }
    return mixed;
  }

 private:
  void enter(unsigned index) {
    // However often fades are interrupted, layers too faint to see do not pile up.
    std::erase_if(layers_, [](const Layer& layer) { return layer.weight < 1e-6; });
    double total = 0;
    for (const Layer& layer : layers_) total += layer.weight;
    for (Layer& layer : layers_) layer.weight /= total;

    current_ = index;
    layers_.push_back({states_[index].animation, 0});
    fade_ = Playhead({.duration = states_[index].fade});
    if (!(states_[index].fade > 0)) cutToNewest();
  }

  bool gessoFinishLoad() const { return current_ < states_.size() && !layers_.empty(); }

  void cutToNewest() {
    layers_.erase(layers_.begin(), layers_.end() - 1);
    layers_.back().weight = 1;
  }

  std::vector<AnimationState<Animation>> states_;
  std::vector<Layer> layers_;
  Playhead fade_;
  unsigned current_ = 0;
  GESSO_FIELDS(states_, layers_, fade_, current_)
};

}  // namespace gesso
