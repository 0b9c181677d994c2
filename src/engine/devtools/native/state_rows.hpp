#pragma once

// A state's tree as the rows of a list.

#include "engine/devtools/native/state_node.hpp"

#include <vector>

namespace gesso::overlay {

struct StateRow {
  std::string path;
  std::string label;
  int depth = 0;
  StateNode node;
  bool open = false;
};

struct RowRequest {
  std::span<const std::string> open{};
  /// If set, the rows at the top level, in place of the root's children.
  const std::vector<std::string>* roots = nullptr;
  std::size_t first = 0;
  std::size_t count = 0;
  std::string_view wanted{};  ///< A path to find the row of.
};

struct RowList {
  std::vector<StateRow> rows{};  ///< Those asked for.
  std::size_t total = 0;
  std::optional<std::size_t> wanted{};
};

/// It visits the open folds and the rows asked for, and only counts the others.
RowList listRows(const StateNode& root, const RowRequest& request);

inline constexpr std::size_t maxMatches = 1000;

struct Matches {
  std::vector<std::string> paths{};  ///< The first `maxMatches`.
  std::size_t total = 0;
  std::size_t visited = 0;  ///< How many values the search looked at.
};

/// The outermost values that have each word of `query` in their path or their `words`, in either case.
Matches searchState(const StateNode& root, std::string_view query);

/// Empty if `object` is the root, or not within it.
std::string pathTo(const StateNode& root, detail::StateView object);

}  // namespace gesso::overlay
