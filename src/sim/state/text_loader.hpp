#pragma once

// Loads the tree of a save into a state. Each value converts to the type that it is loaded into, or is an error.

#include <gesso/sim/state/saved_state.hpp>

#include "sim/state/restorer.hpp"
#include "sim/state/saved_text.hpp"
#include "sim/state/schema.hpp"

#include <unordered_map>

namespace gesso::detail {

/// Gives whether `state` now holds all that the text does, so that saving it again would lose nothing.
Result<bool> loadText(std::string_view text, std::string_view name, StateView state);

/// After a failure, every call does nothing. Loading a node uses it up.
class TextLoader {
 public:
  TextLoader(SavedText& text, std::string_view name, StateView fallback, std::size_t inputBytes);

  Result<bool> loadRoot(StateView state);

  // For migrations, in saved_state.cpp and in gesso's own types.

  static TextLoader& of(SavedState& saved) { return saved.loader_; }
  static SavedNode& nodeOf(SavedState& saved) { return saved.node_; }
  SavedText& text() { return text_; }

  /// Nothing is loaded from a null or empty node.
  void load(StateView value, SavedNode* node);
  /// Removes the child of that key; null if there is none.
  SavedNode* take(SavedNode& node, std::string_view key);
  /// Removes the node at `path`, which is empty for all that `node` holds.
  SavedNode* takePath(SavedNode& node, std::string_view path);
  /// Puts what `contents` holds at `path`.
  void put(SavedNode& node, std::string_view path, SavedNode& contents);
  /// Removes its size and its items. In format 1, an item with no values is null.
  std::vector<SavedNode*> takeItems(SavedNode& node);
  /// Loads a copy of `node`, whose unused parts are no loss.
  void peek(StateView value, const SavedNode& node);
  /// The nodes of a value that is not in the file.
  SavedNode& nodesOf(StateView value);

  void fail(std::string_view cause) { fail(nullptr, cause); }
  bool failed() const { return !error_.empty(); }

 private:
  struct SharedEntry {
    SavedNode* node = nullptr;
    bool met = false;
    Restored restored{};
  };

  /// `at` is a child of the node being loaded, or null for that node itself.
  std::string placeOf(const SavedNode* at) const;
  void fail(const SavedNode* at, std::string_view cause);
  void check(const Result<void>& result);
  bool spend(std::uint64_t count, std::size_t bytesEach);
  void merge(SavedNode*& into, SavedNode& other);
  void takeShared(SavedNode& root);
  SavedNode* takeMarker(SavedNode& node, std::string_view key);
  bool takeValue(SavedNode& node, std::string_view& value);
  void expectNothingMore(const StateType& type, SavedNode& node, const char* expectation);
  bool passesThrough(const StateType& type, const SavedNode& child);

  void loadInside(StateView value, SavedNode& node);
  void loadItem(StateView value, SavedNode* node, std::string_view key);
  void loadHeld(StateView value, SavedNode& node);
  /// Gives the cause if it fails.
  std::string readNumber(const NumberType& type, void* object, std::string_view text);
  void loadNumber(const NumberType& type, void* object, std::string_view text);
  void loadString(const TextType& type, void* object, std::string_view text);
  void loadRecord(const RecordType& type, void* object, SavedNode& node);
  void migrate(const RecordType& type, SavedNode& node);
  void sortChildren(const RecordType& type, SavedNode& node, std::size_t first, SavedNode& items);
  void checkPositions(const RecordType& type, std::size_t first, bool byPosition);
  bool resize(const SequenceType& type, void* object, std::size_t count, bool keep);
  void loadCompact(const SequenceType& type, void* object, std::string_view list);
  void loadSequence(const SequenceType& type, void* object, SavedNode& node);
  void loadKeyed(const KeyedType& type, void* object, SavedNode& node);
  void loadHolder(const HolderType& type, void* object, SavedNode& node);
  void loadPresent(const HolderType& type, void* object, SavedNode& node, SharedEntry* shared);
  void loadChoice(const ChoiceType& type, void* object, SavedNode& node);
  SharedEntry* findShared(std::string_view name);
  void loadResource(const ResourceType& type, void* object, std::string_view name);
  void loadCode(const StateType& type, void* object, std::string_view text);

  SavedText& text_;
  std::string_view name_;
  Restorer restorer_;
  std::unordered_map<std::string_view, SharedEntry> shared_;
  std::uint64_t sharedCount_ = std::uint64_t{1} << 62;  ///< For what migrations add.
  std::vector<const SavedNode*> trail_;                 ///< The nodes being loaded, from the root down.
  std::vector<SavedNode*> fieldNodes_;                  ///< Of each record among them.
  StateView blank_{};  ///< The next value to be loaded, as it is in a new item of its list.
  std::string error_;
  std::string dropped_;  ///< The place of a value that the type has no field for.
  std::size_t droppedCount_ = 0;
  std::size_t itemsWithoutLines_ = 0;
  int depth_ = 0;
  int comparing_ = 0;  ///< Above 0 within a constant.
  bool whole_ = true;
};

}  // namespace gesso::detail
