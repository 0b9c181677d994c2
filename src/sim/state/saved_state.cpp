// Finding and moving the nodes of a save, for the loader and for migrations.

#include "sim/core/parse_number.hpp"
#include "sim/core/words.hpp"
#include "sim/state/text_loader.hpp"
#include "sim/state/text_writer.hpp"
#include "sim/state/type_names.hpp"

#include <algorithm>

namespace gesso {
namespace detail {
namespace {

/// Format 1 wrote nothing for an item that was only resources or functions.
constexpr std::size_t maxItemsWithoutLines = 65536;

SavedNode& cloneOf(const SavedNode& node, SavedText& text) {
  SavedNode& clone = text.makeNode({}) = node;
  SavedNode** link = &clone.children;
  for (const SavedNode* child = node.children; child; child = child->next) {
    *link = &cloneOf(*child, text);
    link = &(*link)->next;
  }
  clone.next = nullptr;
  return clone;
}

bool holdsAnything(const SavedNode* node) {
  if (!node || node->hasValue()) return node != nullptr;
  const SavedNode* child = node->children;
  while (child && !holdsAnything(child)) child = child->next;
  return child != nullptr;
}

/// Turns "[1, 2]" into a child for each item.
void expandList(SavedNode& node, SavedText& text) {
  std::string_view list = node.value().substr(1);
  node.setValue({});
  SavedNode& size = text.makeNode("size()");
  std::size_t count = 0;
  while (!list.empty()) {
    const std::string_view item = takeCompactItem(list);
    if (item.empty() && list.empty() && count == 0) break;
    SavedNode& child = text.makeNode(text.keep('[' + std::to_string(count++) + ']'));
    child.setValue(item);
    node.add(child);
  }
  size.setValue(text.keep(std::to_string(count)));
  node.add(size);
}

}  // namespace

void TextLoader::merge(SavedNode*& into, SavedNode& other) {
  if (!into) return void(into = &other);
  if (into->hasValue() && other.hasValue() && into->value() != other.value()) {
    return fail(into,
                "it is also given at line " + std::to_string(text_.lineOf(other.valueData)) + ", with another value");
  }
  if (other.hasValue()) into->setValue(other.value());
  if (!other.children) return;
  // Only the children of `other` are passed, so that many merges into one node stay cheap.
  SavedNode* last = other.children;
  while (last->next) last = last->next;
  last->next = into->children;
  into->children = other.children;
}

SavedNode* TextLoader::take(SavedNode& node, std::string_view key) {
  SavedNode* taken = nullptr;
  for (SavedNode** link = &node.children; *link;) {
    SavedNode& child = **link;
    if (child.key() != key) {
      link = &child.next;
      continue;
    }
    *link = child.next;
    merge(taken, child);
  }
  return taken;
}

SavedNode* TextLoader::takeMarker(SavedNode& node, std::string_view key) {
  if (text_.format() > 1) return take(node, key);
  // Format 1 gave an optional within an optional the same path. The first line is the outer one's.
  SavedNode** first = nullptr;
  for (SavedNode** link = &node.children; *link; link = &(*link)->next) {
    if ((*link)->key() == key && (!first || (*link)->keyData < (*first)->keyData)) first = link;
  }
  return first ? std::exchange(*first, (*first)->next) : nullptr;
}

bool TextLoader::takeValue(SavedNode& node, std::string_view& value) {
  // A value that is saved by itself has no path, and goes by this name.
  const SavedNode* const source = &node == &text_.root() && !node.hasValue() ? take(node, "value") : &node;
  if (!source || !source->hasValue()) return false;
  value = source->value();
  node.setValue(value);
  return true;
}

SavedNode* TextLoader::takePath(SavedNode& node, std::string_view path) {
  std::string_view value;
  if (path.empty() || path.starts_with('[')) takeValue(node, value);
  if (path.empty()) {
    SavedNode& all = text_.makeNode({}) = node;
    node.setValue({});
    node.children = nullptr;
    return &all;
  }
  if (value.starts_with('[') && spend(value.size(), 64)) expandList(node, text_);
  SavedNode* const child = take(node, takePathPart(path));
  if (!child || path.empty()) return child;
  node.add(*child);
  return takePath(*child, path);
}

void TextLoader::put(SavedNode& node, std::string_view path, SavedNode& contents) {
  if (path.empty()) {
    SavedNode* whole = &node;
    return merge(whole, contents);
  }
  const std::string_view key = takePathPart(path);
  SavedNode* child = take(node, key);
  if (!child) child = &text_.makeNode(text_.keep(std::string(key)));
  node.add(*child);
  put(*child, path, contents);
}

std::vector<SavedNode*> TextLoader::takeItems(SavedNode& node) {
  if (std::string_view list; takeValue(node, list) && list.starts_with('[')) {
    if (!spend(list.size(), 64)) return {};
    expandList(node, text_);
  }
  std::size_t present = 0;
  for (const SavedNode* child = node.children; child; child = child->next) present += child->key().starts_with('[');
  const std::size_t most = present + (text_.format() == 1 ? maxItemsWithoutLines - itemsWithoutLines_ : 0);
  SavedNode* const size = take(node, "size()");
  std::size_t count = 0;
  load(viewOf(count), size);
  if (count > most) fail(size, "it counts more items than the text holds");
  if (failed()) return {};

  std::vector<SavedNode*> items(count);
  for (SavedNode** link = &node.children; *link && !failed();) {
    SavedNode& child = **link;
    const std::string_view key = child.key();
    if (!key.starts_with('[')) {
      link = &child.next;
      continue;
    }
    *link = child.next;
    const auto index =
        key.ends_with(']') ? gesso::parseNumber<std::size_t>(trimmed(key.substr(1, key.size() - 2))) : std::nullopt;
    if (!index) {
      fail(&child, "expected a whole number between the brackets");
    } else if (*index >= (size ? count : most)) {
      fail(&child,
           size ? "there is no such item, as size() is " + std::to_string(count) : "an earlier item is missing");
    } else {
      if (*index >= items.size()) items.resize(*index + 1);
      merge(items[*index], child);
    }
  }
  itemsWithoutLines_ += items.size() - std::min(items.size(), present);
  return items;
}

void TextLoader::peek(StateView value, const SavedNode& node) {
  const std::size_t droppedCount = droppedCount_;
  const std::string dropped = dropped_;
  load(value, &cloneOf(node, text_));
  droppedCount_ = droppedCount;
  dropped_ = dropped;
}

SavedNode& TextLoader::nodesOf(StateView value) {
  SavedNode& root = text_.makeNode({});
  // As a field, even a lone number has a path.
  Result<std::string> lines = saveLines("value", value, sharedCount_);
  if (!lines) return fail(lines.error().message), root;
  text_.addLines(root, *std::move(lines));
  takeShared(root);
  SavedNode* const nodes = take(root, "value");
  return nodes ? *nodes : root;
}

}  // namespace detail

bool SavedState::has(std::string_view path) {
  detail::SavedNode* const found = loader_.takePath(node_, path);
  const bool holds = detail::holdsAnything(found);
  if (found) loader_.put(node_, path, *found);
  return holds;
}

void SavedState::read(std::string_view path, detail::StateView into) {
  detail::SavedNode* const found = loader_.takePath(node_, path);
  if (!found) return;
  loader_.peek(into, *found);
  loader_.put(node_, path, *found);
}

void SavedState::write(std::string_view path, detail::StateView value) {
  remove(path);
  loader_.put(node_, path, loader_.nodesOf(value));
}

void SavedState::rename(std::string_view from, std::string_view to) {
  if (!has(from) || (!to.empty() && has(to))) return;
  loader_.put(node_, to, *loader_.takePath(node_, from));
}

void SavedState::remove(std::string_view path) { loader_.takePath(node_, path); }

void SavedState::fail(std::string_view cause) { loader_.fail(cause.empty() ? "its migration failed" : cause); }

}  // namespace gesso
