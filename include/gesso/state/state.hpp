#pragma once

// What a field list (GESSO_FIELDS) gives. These work on any type that has one, on standard containers, variants,
// optionals and tuples of such types, and on plain structs.

#include <gesso/base/result.hpp>
#include <gesso/state/walk.hpp>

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
}  // namespace detail

/// The same on every machine for the same values. Names do not count, and all NaNs are one value.
template <typename T>
std::uint64_t hashState(const T& state) {
  return detail::hash(detail::viewOf(state));
}

/// One line of `path = value` for each number and string, with nothing rounded.
template <typename T>
std::string dumpState(const T& state) {
  return detail::dump(detail::viewOf(state));
}

/// The values that differ, in the order of the field lists.
template <typename T>
std::vector<FieldDifference> diffStates(const T& left, const T& right) {
  return detail::diff(detail::viewOf(left), detail::viewOf(right));
}

/// The dump, between a line with the format's version and a closing line.
template <typename T>
std::string serializeState(const T& state) {
  return detail::serialize(detail::viewOf(state));
}

/// Reads what `serializeState` wrote, over `start`. A field that the text lacks keeps its value from `start`, and one
/// that the type has lost is ignored. `name` begins any error message.
template <typename T>
Result<T> deserializeState(std::string_view text, std::string_view name, T start = T{}) {
  if (const Result<void> read = detail::deserialize(text, name, detail::viewOf(start)); !read) return read.error();
  return start;
}

}  // namespace gesso
