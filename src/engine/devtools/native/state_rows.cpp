#include "engine/devtools/native/state_rows.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace gesso::overlay {
namespace {

class RowLister {
 public:
  explicit RowLister(const RowRequest& request) : request_(request) {}

  void addChildren(const StateNode& node, const std::string& path, int depth) {
    std::size_t next = 0;
    for (const auto& [index, child] : landmarksIn(node, path)) {
      addClosed(node, path, depth, next, index);
      const std::string childPath = joinPath(path, child.name);
      add({childPath, joinPath("", child.name), depth, child.node});
      next = index + 1;
    }
    addClosed(node, path, depth, next, node.size());
  }

  void addRoots(const StateNode& root, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      const bool shown = list.total >= request_.first && list.total < request_.first + request_.count;
      if (!shown && !isOpen(path) && path != request_.wanted) {
        ++list.total;
        continue;
      }
      // What has gone since the search keeps its row, so that the others stay where they are.
      add({path, path, 0, root.find(path).value_or(StateNode())});
    }
  }

  RowList list;

 private:
  bool isOpen(const std::string& path) const { return std::ranges::count(request_.open, path) > 0; }

  /// The children that are open or wanted, by index.
  std::map<std::size_t, StateNode::Child> landmarksIn(const StateNode& node, const std::string& path) const {
    std::map<std::size_t, StateNode::Child> found;
    const auto consider = [&](std::string_view other) {
      if (!isWithin(other, path)) return;
      const std::optional<StateNode::Child> child = node.childAt(namesBetween(path, other));
      if (child) found.emplace(child->index, *child);
    };
    for (const std::string& open : request_.open) consider(open);
    consider(request_.wanted);
    return found;
  }

  void add(StateRow row) {
    row.open = row.node.size() > 0 && isOpen(row.path);
    if (row.path == request_.wanted && !list.wanted) list.wanted = list.total;
    if (list.total >= request_.first && list.rows.size() < request_.count) list.rows.push_back(row);
    ++list.total;
    if (row.open) addChildren(row.node, row.path, row.depth + 1);
  }

  void addClosed(const StateNode& node, const std::string& path, int depth, std::size_t first, std::size_t end) {
    const std::size_t above = std::min(end - first, request_.first - std::min(request_.first, list.total));
    const std::size_t shown = std::min(end - first - above, request_.count - list.rows.size());
    if (shown > 0) {
      node.forEach(first + above, shown, [&](const std::string& name, const StateNode& child) {
        list.rows.push_back({joinPath(path, name), joinPath("", name), depth, child});
      });
    }
    list.total += end - first;
  }

  const RowRequest& request_;
};

/// Visits all that is within a node, outer values first. What is shared is visited once.
class PathWalker {
 public:
  /// It is given a path and its node, and clears its last argument not to look inside.
  using Enter = detail::Callback<const std::string&, const StateNode&, bool&>;

  void walk(const StateNode& node, Enter enter, int depth = 0) {
    constexpr int deepest = 200;
    if (depth == deepest || (node.isShared() && !shared_.insert(node.view().object).second)) return;
    node.forEach(0, node.size(), [&](const std::string& name, const StateNode& child) {
      const std::size_t outer = path_.size();
      path_ += outer == 0 ? joinPath("", name) : name;
      bool inside = child.size() > 0;
      enter(path_, child, inside);
      if (inside) walk(child, enter, depth + 1);
      path_.resize(outer);
    });
  }

 private:
  std::string path_;
  std::set<const void*> shared_;
};

bool hasWord(std::string_view text, std::string_view word) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
  return !std::ranges::search(text, word, {}, lower, lower).empty();
}

}  // namespace

RowList listRows(const StateNode& root, const RowRequest& request) {
  RowLister lister(request);
  if (request.roots) {
    lister.addRoots(root, *request.roots);
  } else {
    lister.addChildren(root, "", 0);
  }
  return std::move(lister.list);
}

Matches searchState(const StateNode& root, std::string_view query) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0; start < query.size(); start = end + 1) {
    end = std::min(query.find(' ', start), query.size());
    if (end > start) words.push_back(query.substr(start, end - start));
  }
  Matches matches;
  PathWalker().walk(root, [&](const std::string& path, const StateNode& node, bool& inside) {
    ++matches.visited;
    const auto has = [&](std::string_view word) { return hasWord(path, word) || hasWord(node.words(), word); };
    if (!std::ranges::all_of(words, has)) return;
    inside = false;
    ++matches.total;
    if (matches.paths.size() < maxMatches) matches.paths.push_back(path);
  });
  return matches;
}

std::string pathTo(const StateNode& root, detail::StateView object) {
  std::string found;
  PathWalker().walk(root, [&](const std::string& path, const StateNode& node, bool& inside) {
    if (node.view().object == object.object && node.view().type == object.type) found = path;
    inside = inside && found.empty();
  });
  return found;
}

}  // namespace gesso::overlay
