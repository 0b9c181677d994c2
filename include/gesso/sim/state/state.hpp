#pragma once

// What can be done with any state: a plain struct, a class with GESSO_FIELDS, or standard containers of them.
//
//     struct Hero { int health = 10; Vec2 position{}; };
//     const std::string text = serializeState(hero);
//     const Result<Hero> again = deserializeState<Hero>(text, "hero");

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/describe.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include <vector>

namespace gesso {

/// One value that `diffStates` found changed.
struct FieldDifference {
  std::string path{};  ///< Such as "enemies[2].position.x".
  std::string left{};  ///< The value as a dump shows it, or "(absent)".
  std::string right{};

  friend bool operator==(const FieldDifference&, const FieldDifference&) = default;
};

namespace detail {
std::uint64_t hash(StateView state);
std::string dump(StateView state);
std::vector<FieldDifference> diff(StateView left, StateView right);
std::string serialize(StateView state);
Result<void> deserialize(std::string_view text, std::string_view name, StateView state);
Result<std::vector<std::uint8_t>> snapshot(StateView state);
Result<void> restore(std::span<const std::uint8_t> bytes, std::string_view name, StateView state);
}  // namespace detail

/// The same on every machine for the same values, within one release of gesso. Names do not count, and all NaNs are one
/// value.
template <typename T>
std::uint64_t hashState(const T& state) {
  return detail::hash(detail::viewOf(state));
}

/// One line of `path = value` for each number and string that the hash covers, with nothing rounded.
template <typename T>
std::string dumpState(const T& state) {
  return detail::dump(detail::viewOf(state));
}

/// The lines in which two dumps differ, in the order of the members.
template <typename T>
std::vector<FieldDifference> diffStates(const T& left, const T& right) {
  return detail::diff(detail::viewOf(left), detail::viewOf(right));
}

/// The text of a save, which outlives changes to the type. What cannot be saved is reported, and the text then fails
/// to load with the same message.
template <typename T>
std::string serializeState(const T& state) {
  return detail::serialize(detail::viewOf(state));
}

/// Reads what `serializeState` wrote, over `fallback`. A field that the text lacks keeps its value from `fallback`, and
/// one that the type has lost is reported. `name` begins any message.
template <typename T>
Result<T> deserializeState(std::string_view text, std::string_view name, T fallback = T{}) {
  if (const Result<void> read = detail::deserialize(text, name, detail::viewOf(fallback)); !read) return read.error();
  return fallback;
}

/// All that a save holds, as bytes that are quick to write and read. They are the same on every platform, but only a
/// program with the same types can read them.
template <typename T>
Result<std::vector<std::uint8_t>> snapshotState(const T& state) {
  return detail::snapshot(detail::viewOf(state));
}

/// Reads what `snapshotState` wrote. Any bytes are safe to give it. `fallback` supplies functions, and resources that
/// came from no file.
template <typename T>
Result<T> restoreState(std::span<const std::uint8_t> bytes, std::string_view name, T fallback = T{}) {
  if (const Result<void> read = detail::restore(bytes, name, detail::viewOf(fallback)); !read) return read.error();
  return fallback;
}

}  // namespace gesso
