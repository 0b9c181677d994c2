#pragma once

// The text of a save as a tree, with a node for each part of each path.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::detail {

/// Children are kept last first. Several may have one key, if the lines were out of order; they are merged when they
/// are looked for, so that reading a line needs no search.
struct SavedNode {
  std::string_view key() const { return {keyData, keySize}; }
  std::string_view value() const { return {valueData, valueSize}; }
  bool hasValue() const { return valueData != nullptr; }
  bool empty() const { return !valueData && !children; }

  void setKey(std::string_view text) {
    keyData = text.data();
    keySize = static_cast<std::uint32_t>(text.size());
  }
  void setValue(std::string_view text) {
    valueData = text.data();
    valueSize = static_cast<std::uint32_t>(text.size());
  }
  void add(SavedNode& child) {
    child.next = children;
    children = &child;
  }

  const char* keyData;  ///< A name, or an index in its brackets.
  const char* valueData;
  std::uint32_t keySize;
  std::uint32_t valueSize;
  SavedNode* children;
  SavedNode* next;
};

class SavedText {
 public:
  /// `text` must outlive this. An error starts with the colon that follows the file's name.
  Result<void> parse(std::string_view text);
  /// Adds lines that gesso wrote, under `root`.
  void addLines(SavedNode& root, std::string lines);

  SavedNode& root() { return root_; }
  int format() const { return format_; }
  bool hasComments() const { return hasComments_; }

  SavedNode& makeNode(std::string_view key);
  /// A copy that lasts as long as this.
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
  /// The number of the line that `at` points into; 0 if that is not the file's.
  int lineOf(const char* at) const;

 private:
  class Parser;

  std::string_view text_;
  char lineEnd_ = '\n';
  int format_ = 0;
  bool hasComments_ = false;
  SavedNode root_{};
  std::vector<std::unique_ptr<SavedNode[]>> blocks_;
  SavedNode* nextNode_ = nullptr;
  std::size_t freeInBlock_ = 0;
  std::deque<std::string> kept_;
};

/// Removes and returns the first part of a path: a name, or an index in its brackets.
std::string_view takePathPart(std::string_view& path);

/// Removes and returns the first item of what follows the '[' of "[1, 2]". Nothing is left after the last.
std::string_view takeCompactItem(std::string_view& items);

}  // namespace gesso::detail
