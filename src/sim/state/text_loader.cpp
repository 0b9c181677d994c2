#include "sim/state/text_loader.hpp"

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/state/state.hpp>

#include "sim/core/parse_number.hpp"
#include "sim/state/list_fallback.hpp"
#include "sim/state/scalars.hpp"
#include "sim/state/text_writer.hpp"
#include "sim/state/type_names.hpp"
#include "sim/state/value_text.hpp"

#include <algorithm>

namespace gesso::detail {
namespace {

/// Whether format 1 gave a value of this type any line.
bool hadLines(const StateType& type) {
  if (type.kind == TypeKind::Resource || type.kind == TypeKind::Code) return false;
  if (type.kind == TypeKind::Holder)
    return described<HolderType>(type).ownership != HolderType::Ownership::SharedConstant;
  const bool isArray = type.kind == TypeKind::Sequence && described<SequenceType>(type).fixedCount > 0;
  if (type.kind != TypeKind::Record && type.kind != TypeKind::Constant && !isArray) return true;
  bool any = false;
  forEachPartType(type, [&](const StateType& part) { any = any || hadLines(part); });
  return any;
}

/// Where in the file a node's first value is.
const char* positionOf(const SavedNode& node) {
  if (node.hasValue()) return node.valueData;
  return node.children ? positionOf(*node.children) : node.keyData;
}

/// Whether a save holds all of a value of this type.
bool isPlain(const StateType& type, std::vector<const StateType*> outer = {}) {
  if (type.kind >= TypeKind::Constant) return false;
  if (type.kind == TypeKind::Holder && isShared(described<HolderType>(type))) return false;
  if (std::ranges::count(outer, &type) > 0) return true;
  outer.push_back(&type);
  bool all = true;
  forEachPartType(type, [&](const StateType& part) { all = all && isPlain(part, outer); });
  return all;
}

bool isPath(std::string_view name) { return name.find_first_of(".[") != std::string_view::npos; }

}  // namespace

TextLoader::TextLoader(SavedText& text, std::string_view name, StateView fallback, std::size_t inputBytes)
    : text_(text), name_(name), restorer_(fallback, inputBytes) {}

Result<bool> TextLoader::loadRoot(StateView state) {
  SavedNode& root = text_.root();
  takeShared(root);
  if (const SavedNode* const refused = take(root, "refused()")) {
    std::string cause;
    parseQuoted(refused->value(), cause);
    return Error{std::string(name_) + ": was not saved: " + cause};
  }
  load(state, &root);
  if (failed()) return Error{error_};
  if (droppedCount_ > 0) {
    const std::string more = droppedCount_ > 1 ? ", like " + std::to_string(droppedCount_ - 1) + " more" : "";
    warnOnce(dropped_ + ": there is no such field, so it is left out" + more);
  }
  // What is saved next cannot be read by the release that wrote an older format.
  return text_.format() == saveFormat && whole_ && droppedCount_ == 0 && !text_.hasComments() &&
         !restorer_.substituted();
}

void TextLoader::takeShared(SavedNode& root) {
  for (SavedNode** link = &root.children; *link;) {
    SavedNode& child = **link;
    if (child.key().starts_with('@')) {
      *link = child.next;
      merge(shared_[child.key()].node, child);
    } else {
      link = &child.next;
    }
  }
}

std::string TextLoader::placeOf(const SavedNode* at) const {
  std::vector<const SavedNode*> nodes = trail_;
  if (at && (nodes.empty() || nodes.back() != at)) nodes.push_back(at);
  std::string path;
  int line = 0;
  for (const SavedNode* node : nodes) {
    const std::string_view key = node->key();
    if (!key.empty() && !key.starts_with('@')) path.append(path.empty() || key.starts_with('[') ? "" : ".").append(key);
  }
  for (auto node = nodes.rbegin(); node != nodes.rend() && line == 0; ++node) line = text_.lineOf(positionOf(**node));
  constexpr std::size_t longestPath = 200;
  return std::string(name_) + ':' + std::to_string(std::max(line, 1)) + ": " +
         (path.empty() ? "value" : path.substr(0, longestPath));
}

void TextLoader::fail(const SavedNode* at, std::string_view cause) {
  if (!failed()) error_ = placeOf(at) + ": " + std::string(cause);
}

void TextLoader::check(const Result<void>& result) {
  if (!result) fail(result.error().message);
}

bool TextLoader::spend(std::uint64_t count, std::size_t bytesEach) {
  if (!restorer_.budget.spend(count, bytesEach)) fail(LoadBudget::exceeded);
  return !failed();
}

/// Whether `child` only says that the value was saved within an optional or a variant, which it no longer is.
bool TextLoader::passesThrough(const StateType& type, const SavedNode& child) {
  if (child.key() == "has_value()" && child.value() != "true")
    fail(&child, "it has no value, but is no longer optional");
  if (child.key() == "type()" && child.value() != typeName(type)) fail(&child, "expected " + typeName(type));
  return child.key() == "has_value()" || child.key() == "type()";
}

void TextLoader::expectNothingMore(const StateType& type, SavedNode& node, const char* expectation) {
  for (const SavedNode* child = node.children; child; child = child->next) {
    if (!child->empty() && !passesThrough(type, *child)) return fail(expectation);
  }
}

void TextLoader::load(StateView value, SavedNode* node) {
  if (!node || node->empty() || failed()) return;
  trail_.push_back(node);
  loadInside(value, *node);
  trail_.pop_back();
}

void TextLoader::loadItem(StateView value, SavedNode* node, std::string_view key) {
  if (node && !node->empty()) return load(value, node);
  if (text_.format() == 1 && (value.type->kind == TypeKind::Record || !hadLines(*value.type))) return;
  fail(std::string(key) + " is missing");
}

void TextLoader::loadHeld(StateView value, SavedNode& node) {
  const TypeKind kind = value.type->kind;
  SavedNode* const inner = kind == TypeKind::Holder || kind == TypeKind::Choice ? take(node, "value()") : nullptr;
  if (inner) return load(value, inner);
  if (!node.empty() || text_.format() > 1 || hadLines(*value.type)) loadInside(value, node);
}

void TextLoader::loadInside(StateView value, SavedNode& node) {
  if (depth_ == maxStateDepth) return fail(tooDeep);
  ++depth_;
  const StateType& type = *value.type;
  void* const object = value.object;
  const bool isCode =
      type.kind == TypeKind::Code || (type.kind == TypeKind::Holder && actsAsCode(described<HolderType>(type)));
  if (type.kind == TypeKind::Number || type.kind == TypeKind::Text || type.kind == TypeKind::Resource || isCode) {
    std::string_view text;
    const bool single = takeValue(node, text);
    if (node.children) expectNothingMore(type, node, "expected a single value");
    if (!single) fail("expected a single value");
    if (failed()) return void(--depth_);
    if (type.kind == TypeKind::Number) loadNumber(described<NumberType>(type), object, text);
    if (type.kind == TypeKind::Text) loadString(described<TextType>(type), object, text);
    if (type.kind == TypeKind::Resource) loadResource(described<ResourceType>(type), object, text);
    if (isCode) loadCode(type, object, text);
  } else if (type.kind == TypeKind::Record) {
    loadRecord(described<RecordType>(type), object, node);
  } else if (type.kind == TypeKind::Sequence) {
    loadSequence(described<SequenceType>(type), object, node);
  } else if (type.kind == TypeKind::Keyed) {
    loadKeyed(described<KeyedType>(type), object, node);
  } else if (type.kind == TypeKind::Holder) {
    loadHolder(described<HolderType>(type), object, node);
  } else if (type.kind == TypeKind::Choice) {
    loadChoice(described<ChoiceType>(type), object, node);
  } else if (type.kind == TypeKind::Constant) {
    ++comparing_;
    check(checkConstant(described<ConstantType>(type), object, [&](StateView copy) { loadInside(copy, node); }));
    --comparing_;
  } else {
    fail("its type is not state");
  }
  --depth_;
}

std::string TextLoader::readNumber(const NumberType& type, void* object, std::string_view text) {
  const ParseOutcome outcome = parseNumber(text, type, object);
  if (outcome.rounded) whole_ = false;
  // A bare number must be an enumerator's. Format 1 wrote every value as one.
  const bool unnamed = !outcome.error && !type.name && text_.format() > 1 && !text.starts_with('(') &&
                       spellEnum(type, wholeValue(type.scalar, object)).starts_with('(');
  if (unnamed || (outcome.error && outcome.error == noSuchEnumerator)) {
    return typeName(type) + " has no enumerator " + std::string(text.substr(0, 60)) + "; it has " +
           listEnumerators(type);
  }
  return outcome.error ? outcome.error : "";
}

void TextLoader::loadNumber(const NumberType& type, void* object, std::string_view text) {
  if (const std::string error = readNumber(type, object, text); !error.empty()) fail(error);
}

void TextLoader::loadString(const TextType& type, void* object, std::string_view text) {
  // Format 1 wrote any bytes as they were.
  if (text_.format() > 1 && !isUtf8(text)) return fail("the string is not UTF-8; save the file as UTF-8");
  std::string value;
  if (const char* const error = parseQuoted(text, value)) return fail(error);
  check(Restorer::setText(type, object, value));
}

void TextLoader::migrate(const RecordType& type, SavedNode& node) {
  int version = 1;
  load(viewOf(version), take(node, "version()"));
  if (version > type.version) return fail("it was saved by a newer version of the game");
  // A migration may be wrong, so what it started from is worth keeping.
  if (version < type.version) whole_ = false;
  if (!type.migrate || failed()) return;
  SavedState saved(*this, node, version);
  type.migrate(saved);
}

void TextLoader::loadRecord(const RecordType& type, void* object, SavedNode& node) {
  const StateView blank = std::exchange(blank_, {});
  if (type.migrate || type.version != 1) migrate(type, node);
  const std::vector<Field>& fields = fieldsOf(type);
  const std::size_t first = fieldNodes_.size();
  fieldNodes_.resize(first + fields.size());
  SavedNode items{};
  sortChildren(type, node, first, items);

  const FieldPlaces places(type, object);
  std::optional<FieldPlaces> blanks;
  if (blank.object && blank.type == &type) blanks.emplace(type, blank.object);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const StateView field{places[index], fields[index].type};
    SavedNode* saved = fieldNodes_[first + index];
    if (blanks) blank_ = {(*blanks)[index], field.type};
    if (blanks && !saved && isPlain(*field.type) && !failed()) saved = &nodesOf(std::exchange(blank_, {}));
    load(field, saved);
    blank_ = {};
  }
  fieldNodes_.resize(first);
  if (type.items && !failed()) {
    if (items.empty()) fail("size() is missing");
    load({object, &type.items()}, &items);
  }
  if (!failed() && type.finishLoad && !type.finishLoad(object)) fail(contradiction);
}

/// Gives each child to its field, from `fieldNodes_[first]` on, or to `items`.
void TextLoader::sortChildren(const RecordType& type, SavedNode& node, std::size_t first, SavedNode& items) {
  const std::vector<Field>& fields = fieldsOf(type);
  const bool isTuple = type.source == RecordType::Source::Tuple;
  const bool isRoot = &node == &text_.root();
  if (type.source == RecordType::Source::List && isPath(type.names)) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (isPath(fields[index].name)) fieldNodes_[first + index] = takePath(node, fields[index].name);
    }
  }
  if (type.items) items.setValue(node.value());
  if (node.hasValue() && node.value() != "{}" && !type.items) return fail("expected the fields of " + typeName(type));

  bool byPosition = false;
  std::size_t expected = fields.size();
  const std::size_t droppedBefore = droppedCount_;
  for (SavedNode *child = node.children, *next = nullptr; child && !failed(); child = next) {
    next = child->next;
    const std::string_view key = child->key();
    // Children come last first, and mostly in the order of the fields.
    std::size_t index = expected > 0 && fields[expected - 1].name == key
                            ? expected - 1
                            : std::ranges::find(fields, key, &Field::name) - fields.begin();
    if (index == fields.size() && !key.empty() && isDigit(key.front())) {
      byPosition = true;
      index = gesso::parseNumber<std::size_t>(key).value_or(fields.size());
      if (index >= fields.size()) fail(child, "it was saved with more members than " + typeName(type) + " has");
    }
    if (index < fields.size()) {
      expected = index;
      SavedNode*& slot = fieldNodes_[first + index];
      // Of two fields that format 1 gave one name, the later is met first.
      if (slot && text_.format() == 1 && fields[index].namesake > 0)
        std::swap(slot, fieldNodes_[first + fields[index].namesake]);
      merge(slot, *child);
    } else if (type.items && (key.starts_with('[') || key == "size()" || (isRoot && key == "value"))) {
      key == "value" ? items.setValue(child->value()) : items.add(*child);
    } else if (key == "version()") {
      if (child->value() != "1") fail("it was saved by a newer version of the game");
    } else if (child->empty() || passesThrough(type, *child)) {
      continue;
    } else if (isTuple || key.starts_with('[') || key.ends_with("()") ||
               (isRoot && key == "value" && !next && child == node.children)) {
      fail(child, "expected the fields of " + typeName(type));
    } else if (droppedCount_++ == 0) {
      dropped_ = placeOf(child);
    }
  }
  // One lone field may have been renamed, but several of which none fits are another type's.
  const auto own = std::span(fieldNodes_).subspan(first);
  if (droppedCount_ > droppedBefore + 1 && !own.empty() && std::ranges::count(own, nullptr) == std::ssize(own)) {
    fail("it has none of the fields of " + typeName(type) + "; if they were renamed, give that a `migrate`");
  }
  if (byPosition || text_.format() == 1) checkPositions(type, first, byPosition);
}

/// Values that have no names, or the same name, are certain only if there is one for each field.
void TextLoader::checkPositions(const RecordType& type, std::size_t first, bool byPosition) {
  const std::vector<Field>& fields = fieldsOf(type);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const bool present = fieldNodes_[first + index] != nullptr;
    if (byPosition && !present && hadLines(*fields[index].type)) {
      fail("its members were saved by number, and " + typeName(type) +
           " has gained one since; give it a `migrate` that renames \"0\", \"1\" and so on");
    }
    if (fields[index].namesake > 0 && present && !fieldNodes_[first + fields[index].namesake]) {
      fail("two of its fields were saved under the one name \"" + fields[index].name + '"');
    }
  }
}

bool TextLoader::resize(const SequenceType& type, void* object, std::size_t count, bool keep) {
  if (type.resize) {
    if (spend(std::max(type.room ? type.room(object) : 0, count), type.item().size) &&
        !type.resize(object, count, keep)) {
      fail(type.room ? contradiction : cannotMake);
    }
  } else if (type.isView && count != type.count(object)) {
    fail("it is a view, and so cannot take another number of items; hold them in a std::vector");
  } else if (count > type.count(object)) {
    fail("it was saved with " + std::to_string(count) + " items, but has room for " +
         std::to_string(type.count(object)));
  }
  return !failed();
}

void TextLoader::loadCompact(const SequenceType& type, void* object, std::string_view list) {
  std::size_t count = 0;
  for (std::string_view rest = list; !rest.empty();) {
    if (!takeCompactItem(rest).empty() || !rest.empty() || count > 0) ++count;
  }
  if (!resize(type, object, count, true)) return;
  const auto& number = described<NumberType>(type.item());
  std::size_t index = 0;
  forEachItem(type, object, Coverage::Saved, [&](void* item) {
    if (index == count || failed()) return;
    const std::string_view text = takeCompactItem(list);
    if (const std::string error = readNumber(number, item, text); !error.empty()) {
      SavedNode& wrong = text_.makeNode(text_.keep('[' + std::to_string(index) + ']'));
      wrong.setValue(text);
      fail(&wrong, error);
    }
    ++index;
  });
}

void TextLoader::loadSequence(const SequenceType& type, void* object, SavedNode& node) {
  const StateType& item = type.item();
  if (std::string_view list; takeValue(node, list) && list.starts_with('[') && item.kind == TypeKind::Number) {
    expectNothingMore(type, node, "it is given both as a list and item by item");
    return loadCompact(type, object, list.substr(1));
  }
  const std::vector<SavedNode*> items = takeItems(node);
  if (node.hasValue() && node.value() != "{}") fail("expected a list");
  expectNothingMore(type, node, "expected a list");
  if (failed()) return;
  const std::size_t count = type.isView && text_.format() == 1 ? type.count(object) : items.size();
  const ListFallback fallback(type, object, count);
  // Format 1 held no resources, which the fallback supplied by their place.
  const bool keep = fallback.keepsItems() || text_.format() == 1;
  // An item that is loaded over the fallback's takes what the text lacks from a new one, put last for the while.
  const bool overItems = keep && type.resize && !type.room && item.kind == TypeKind::Record && type.count(object) > 0;
  void* blank = nullptr;
  if (overItems && count > 0 && spend(count + 1, item.size) && type.resize(object, count + 1, true)) {
    forEachItem(type, object, Coverage::Saved, [&](void* each) { blank = each; });
  } else if (!resize(type, object, count, keep)) {
    return;
  }
  std::size_t index = 0;
  forEachItem(type, object, Coverage::Saved, [&](void* next) {
    if (index >= items.size()) return;
    const std::size_t loans = restorer_.loans();
    blank_ = {blank, &item};
    loadItem({next, &item}, items[index], items[index] ? "" : "item " + std::to_string(index));
    blank_ = {};
    if (!failed() && restorer_.loans() > loans && !fallback.mayLend(index, {next, &item})) {
      fail(items[index], ListFallback::doubtful);
    }
    ++index;
  });
  if (blank) type.resize(object, count, true);
}

void TextLoader::loadKeyed(const KeyedType& type, void* object, SavedNode& node) {
  constexpr std::size_t bytesOfNode = 48;
  const char* const expectation = type.value ? "expected a map" : "expected a set";
  const std::vector<SavedNode*> items = takeItems(node);
  if (node.hasValue()) fail(expectation);
  expectNothingMore(type, node, expectation);
  if (!items.empty() && !type.canMake) fail(cannotMake);
  if (const auto lost = std::ranges::find(items, nullptr); lost != items.end()) {
    fail("item " + std::to_string(lost - items.begin()) + " is missing");
  }
  if (!spend(items.size(), bytesOfNode + type.key().size + (type.value ? type.value().size : 0))) return;
  std::size_t begun = 0;
  const auto loadKey = [&](void* key) {
    SavedNode* const item = items[begun++];
    if (!type.value) return load({key, &type.key()}, item);
    trail_.push_back(item);
    loadItem({key, &type.key()}, take(*item, "first"), "its key, `first`,");
  };
  const auto loadValue = [&](void* value) {
    SavedNode& item = *items[begun - 1];
    loadItem({value, &type.value()}, take(item, "second"), "its value, `second`,");
    if (!item.empty()) fail("expected only `first` and `second`");
    trail_.pop_back();
  };
  type.reload(object, items.size(), loadKey, loadValue);
  if (type.count(object) != items.size()) fail(items[begun - 1], "an earlier item has the same key");
}

TextLoader::SharedEntry* TextLoader::findShared(std::string_view name) {
  const auto found = shared_.find(name);
  if (found != shared_.end()) return &found->second;
  fail(name.starts_with('@') ? std::string(name.substr(0, 30)) + " is missing"
                             : "expected none, or a number such as @1");
  return nullptr;
}

void TextLoader::loadHolder(const HolderType& type, void* object, SavedNode& node) {
  SavedNode* const marker = takeMarker(node, "has_value()");
  std::string_view name;
  if (!marker && isShared(type) && takeValue(node, name) && (name == "none" || name.starts_with('@'))) {
    expectNothingMore(type, node, "it is given both as a pointer and field by field");
    if (name == "none") return type.reset(object);
    SharedEntry* const shared = findShared(name);
    if (!shared) return;
    if (!std::exchange(shared->met, true)) {
      trail_.push_back(shared->node);
      loadPresent(type, object, *shared->node, shared);
      return trail_.pop_back();
    }
    const MadeObject& made = shared->restored.object;
    if (!made.owner || !shareHeld(type, object, made)) fail("it names something of another type");
    return;
  }
  bool present = true;
  load(viewOf(present), marker);
  if (present) return loadPresent(type, object, node, nullptr);
  if (!node.empty()) fail("it is given a value, but has_value() is false");
  type.reset(object);
}

void TextLoader::loadPresent(const HolderType& type, void* object, SavedNode& node, SharedEntry* shared) {
  const SavedNode* const name = type.dynamic ? take(node, "type()") : nullptr;
  const Result<MadeObject> made = makeHeld(type, object, name ? name->value() : "");
  if (!made) return fail(name, made.error().message);
  if (shared) shared->restored.object = *made;
  if (type.emplace || spend(1, made->whole.type->size)) loadHeld(made->whole, node);
}

void TextLoader::loadChoice(const ChoiceType& type, void* object, SavedNode& node) {
  const ChoiceNames& names = namesOf(type);
  const SavedNode* const name = take(node, "type()");
  const SavedNode* const number = name ? nullptr : takeMarker(node, "index()");
  if (!name && !number) return fail("type() is missing, which is one of " + names.all());
  const std::optional<std::size_t> index =
      name ? names.find(name->value()) : gesso::parseNumber<std::size_t>(number->value());
  if (!index || *index >= type.alternatives.size()) {
    return fail(name, "the variant has no such alternative; it has " + names.all());
  }
  const ChoiceType::Alternative& wanted = type.alternatives[*index];
  if (*index != type.index(object) && !wanted.emplace) return fail(cannotMake);
  loadHeld({*index == type.index(object) ? wanted.get(object) : wanted.emplace(object), &wanted.type()}, node);
}

void TextLoader::loadResource(const ResourceType& type, void* object, std::string_view name) {
  if (name == "none") return type.assign(object, nullptr);
  SharedEntry* const shared = findShared(name);
  if (!shared) return;
  if (!std::exchange(shared->met, true)) {
    const std::shared_ptr<void> origin = type.makeOrigin(nullptr);
    const std::size_t dropped = droppedCount_;
    restorer_.loadOrigin([&] { load({origin.get(), &type.origin()}, shared->node); });
    if (droppedCount_ > dropped) fail("it names something of another type");
    if (!failed()) shared->restored = restorer_.restore(type, origin.get());
  }
  if (!failed()) check(restorer_.place(type, object, shared->restored));
}

void TextLoader::loadCode(const StateType& type, void* object, std::string_view text) {
  if (text != "code" && text != "none") return fail("expected code or none");
  if (comparing_ == 0) check(restorer_.setCode(type, object, text == "code"));
}

Result<bool> loadText(std::string_view text, std::string_view name, StateView state) {
  SavedText tree;
  if (const Result<void> parsed = tree.parse(text); !parsed) return Error{std::string(name) + parsed.error().message};
  return TextLoader(tree, name, state, text.size()).loadRoot(state);
}

Result<void> deserialize(std::string_view text, std::string_view name, StateView state) {
  const Result<bool> loaded = loadText(text, name, state);
  return loaded ? Result<void>() : loaded.error();
}

}  // namespace gesso::detail
