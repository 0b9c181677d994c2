#pragma once

// A state as bytes that are the same on every platform. A snapshot keeps them, and a hash digests them.

#include "sim/state/schema.hpp"

namespace gesso::detail {

inline constexpr std::string_view snapshotSignature = "GESSOSNP";
/// The signature, the shape of the type and the checksum of the rest.
inline constexpr std::size_t snapshotHeaderBytes = 24;

/// Differs between types whose snapshots differ in meaning.
std::uint64_t shapeOf(const StateType& type);

/// A state in several parts. It calls its argument with the path and the value of each.
using StateParts = Callback<Callback<std::string_view, StateView>>;

std::uint64_t hashParts(StateParts parts);

struct KeyedEntry {
  void* key;
  void* value;
  /// What they are sorted by, if their container is unordered.
  std::uint64_t rank = 0;
  std::string_view text{};
};

/// Those of a hash table are sorted by key.
std::vector<KeyedEntry> entriesInOrder(const KeyedType& type, void* object);

}  // namespace gesso::detail
