#pragma once

namespace gesso::detail {

/// Reaches a field list wherever in its class it stands.
struct FieldAccess {
  /// Calls `visit(names, fields...)`, where `names` is the list as it was written.
  template <typename T, typename Visit>
  static auto visit(T& object, Visit&& visit) -> decltype(object.gessoFields(), void()) {
    object.gessoFields()(visit);
  }

  /// False if a type's private `gessoSound` finds that the values just loaded could not have been its own.
  template <typename T>
  static bool isSound(const T& object) {
    if constexpr (requires { object.gessoSound(); }) return object.gessoSound();
    return true;
  }

  template <typename Owner, typename List>
  static Owner* ownerOf(List (Owner::*)());
  /// Points to the class whose list `T` has: its own, or that of a base.
  template <typename T>
  static auto listOwner() -> decltype(ownerOf(&T::gessoFields));
};

}  // namespace gesso::detail

/// Lists the members that are a type's state, which gives it hashing, a readable dump, a diff and serialisation (see
/// <gesso/state/state.hpp>). It may stand anywhere in the class, and leaves an aggregate an aggregate.
#define GESSO_FIELDS(...)                                                                  \
  friend struct ::gesso::detail::FieldAccess;                                              \
  [[maybe_unused]] auto gessoFields() {                                                    \
    return [&](auto& gessoVisit) { gessoVisit(#__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__); }; \
  }

/// Stands in a field list for a base class, with all of its fields: `GESSO_FIELDS(GESSO_BASE(Object), health)`.
#define GESSO_BASE(...) (static_cast<__VA_ARGS__&>(*this))
