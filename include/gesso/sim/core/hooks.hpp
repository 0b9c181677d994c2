#pragma once

// What gesso asks of users' types. A member is found by its name alone, even a private one, so that a hook which
// cannot be called is not just skipped.

#include <type_traits>

namespace gesso::detail {

/// A `Step`, which the simulation takes its time and its area from without knowing the engine.
template <typename T>
concept StepLike = requires(T& step) { step.dt(), step.bounds(), step.input(); };

template <typename T, typename Names>
struct BothBases : T, Names {};

struct NamesUpdate {
  int update;
  template <typename Both>
  static constexpr bool unambiguous = requires { &Both::update; };
};

struct NamesStart {
  int start;
  template <typename Both>
  static constexpr bool unambiguous = requires { &Both::start; };
};

/// A name that two bases have is ambiguous, whatever its access. A final class can only be asked for a public one.
template <typename T, typename Names>
inline constexpr bool mentions = [] {
  if constexpr (std::is_class_v<T> && !std::is_final_v<T>) {
    return !Names::template unambiguous<BothBases<T, Names>>;
  } else {
    return Names::template unambiguous<T>;
  }
}();

}  // namespace gesso::detail
