#pragma once

// The tweaks that differ from the code's own values. Each is a text, since only a call of `tweak` knows its type.

#include <map>
#include <memory>
#include <string>
#include <utility>

namespace gesso {

inline constexpr std::size_t maxTweaks = 1000;
inline constexpr std::size_t maxTweakNameBytes = 100;
inline constexpr std::size_t maxTweakTextBytes = 1000;

/// By name. Among changes, an empty text puts a tweak back to the code's value.
using TweakValues = std::map<std::string, std::string, std::less<>>;
/// Snapshots of a run share them.
using SharedTweaks = std::shared_ptr<const TweakValues>;

/// Names beyond `maxTweaks` are left out.
TweakValues withChanges(TweakValues values, const TweakValues& changes);
TweakValues changesBetween(const TweakValues& from, const TweakValues& to);

/// Gives `tweak` its values while it lives.
class TweakScope {
 public:
  /// Whether a value can change what happens, or only how it looks.
  enum class Use { Rules, Look };

  TweakScope(const TweakValues& inForce, Use usedFor)
      : values(inForce), use(usedFor), outer_(std::exchange(current(), this)) {}
  TweakScope(const TweakScope&) = delete;
  TweakScope& operator=(const TweakScope&) = delete;
  ~TweakScope() { current() = outer_; }

  /// Null outside a game's own functions.
  static const TweakScope*& current() {
    static thread_local const TweakScope* scope = nullptr;
    return scope;
  }

  const TweakValues& values;
  const Use use;

 private:
  const TweakScope* outer_;
};

}  // namespace gesso
