#pragma once

#include <gesso/sim/state/type.hpp>

#include <optional>
#include <string>

namespace gesso::overlay {

/// A value of a state as a node of a tree, whose children are found only when they are asked for. It lasts until the
/// game next changes.
///
/// A node's path is the names that lead to it, such as ".balls", "[2]" and ".radius", without the first dot. So it is
/// the path in a dump, except that an entry of a map has its key for a name, if that is a number or a text.
class StateNode {
 public:
  using Visit = detail::Callback<const std::string&, const StateNode&>;

  /// One that holds nothing.
  StateNode();
  /// An optional, a pointer or a variant stands for what it holds.
  explicit StateNode(detail::StateView value);

  std::size_t size() const { return fields_ + items_; }
  /// Calls `visit(name, child)` for `count` children from `first` on, or as many as there are.
  void forEach(std::size_t first, std::size_t count, Visit visit) const;

  struct Child;
  /// The child whose name `names` starts with, up to a dot, a bracket or the end.
  std::optional<Child> childAt(std::string_view names) const;
  /// What `path` leads to from here.
  std::optional<StateNode> find(std::string_view path) const;

  enum class Kind { Number, Word, Text, Group, Nothing };
  Kind kind() const;
  /// What a graph shows: its value, or how many items it has.
  std::optional<double> number() const;
  /// Its value, or a summary of it. Numbers have six digits, unless `exact`.
  std::string text(bool exact = false) const;
  /// The part of `text` that is a name or a text, which is what a search looks at.
  std::string words() const;

  /// The object of a number may be gone.
  detail::StateView view() const { return value_; }
  /// Whether other nodes may stand for the same object, and it may even hold itself.
  bool isShared() const { return shared_; }

 private:
  bool unwrap();
  /// Of a list or a map, or of the items of a pool. Null for anything else.
  const detail::StateType* itemsType() const;
  void forEachField(std::size_t first, std::size_t end, Visit visit) const;
  void forEachItem(std::size_t first, std::size_t end, Visit visit) const;
  void forEachEntry(std::size_t first, std::size_t end, Visit visit) const;
  std::string summary() const;

  detail::StateView value_;  ///< With no object, it is an empty optional or pointer.
  std::uint64_t bits_ = 0;   ///< Of a number, since one from a `vector<bool>` has no address.
  std::string held_;         ///< The name of a variant's alternative, or of a derived class.
  std::size_t fields_ = 0;
  std::size_t items_ = 0;
  bool shared_ = false;
};

struct StateNode::Child {
  std::size_t index;
  std::string name;
  StateNode node;
};

std::string joinPath(std::string_view path, std::string_view name);
/// Whether `path` leads into what `outer` names, which everything does if that is empty.
bool isWithin(std::string_view path, std::string_view outer);
/// The names that lead from `outer` to `path`, which is within it.
std::string namesBetween(std::string_view outer, std::string_view path);

}  // namespace gesso::overlay
