#include "engine/devtools/native/state_node.hpp"

#include "sim/core/format_number.hpp"
#include "sim/state/encoder.hpp"
#include "sim/state/holders.hpp"
#include "sim/state/resource.hpp"
#include "sim/state/scalars.hpp"
#include "sim/state/type_names.hpp"
#include "sim/state/value_text.hpp"

#include <algorithm>
#include <charconv>

namespace gesso::overlay {

using detail::ChoiceType, detail::CodeType, detail::ConstantType, detail::HolderType, detail::KeyedType;
using detail::Coverage, detail::described, detail::Field, detail::StateType, detail::StateView, detail::TypeKind;
using detail::NumberType, detail::RecordType, detail::ResourceType, detail::SequenceType, detail::TextType;

namespace {

/// No more of a text is shown or searched.
constexpr std::size_t shownTextBytes = 400;

std::string quoted(std::string_view text) {
  std::size_t end = std::min(text.size(), shownTextBytes);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;
  std::string result;
  detail::appendQuoted(result, text.substr(0, end));
  return end < text.size() ? result + "…" : result;
}

std::string indexName(std::size_t index) { return '[' + std::to_string(index) + ']'; }

bool namesByKey(const KeyedType& map) {
  return map.value && (map.key().kind == TypeKind::Number || map.key().kind == TypeKind::Text);
}

/// As in a dump, an entry with any other key is two children.
std::size_t childrenPerEntry(const KeyedType& map) { return map.value && !namesByKey(map) ? 2 : 1; }

}  // namespace

StateNode::StateNode() : value_{nullptr, &detail::typeOf<std::optional<bool>>()} {}

StateNode::StateNode(StateView value) : value_(value) {
  for (int depth = 0; depth < detail::maxStateDepth && unwrap();) ++depth;
  if (value_.type->kind == TypeKind::Number) std::memcpy(&bits_, value_.object, value_.type->size);
  if (value_.type->kind == TypeKind::Record) {
    fields_ = std::ranges::count(fieldsOf(described<RecordType>(*value_.type)), true, &Field::hashed);
  }
  const StateType* const items = itemsType();
  if (items && items->kind == TypeKind::Sequence) {
    items_ = countItems(described<SequenceType>(*items), value_.object, Coverage::Hashed);
  } else if (items) {
    const auto& map = described<KeyedType>(*items);
    items_ = map.count(value_.object) * childrenPerEntry(map);
  }
}

bool StateNode::unwrap() {
  const StateType& type = *value_.type;
  if (type.kind == TypeKind::Constant) {
    value_.type = &described<ConstantType>(type).inner();
    return true;
  }
  if (type.kind == TypeKind::Choice) {
    const auto& choice = described<ChoiceType>(type);
    const std::size_t index = choice.index(value_.object);
    held_ = namesOf(choice)[index];
    value_ = {choice.alternatives[index].get(value_.object), &choice.alternatives[index].type()};
    return true;
  }
  if (type.kind != TypeKind::Holder) return false;
  const auto& holder = described<HolderType>(type);
  value_.object = holder.get(value_.object);
  if (!value_.object || actsAsCode(holder)) return false;
  const detail::HeldObject held = heldObject(holder, value_.object);
  if (holder.dynamic) held_ = held.name;
  shared_ = shared_ || detail::isShared(holder);
  value_ = held.whole;
  return true;
}

const StateType* StateNode::itemsType() const {
  const StateType& type = *value_.type;
  if (type.kind == TypeKind::Sequence || type.kind == TypeKind::Keyed) return &type;
  const detail::TypeRef items = type.kind == TypeKind::Record ? described<RecordType>(type).items : nullptr;
  return items ? &items() : nullptr;
}

void StateNode::forEach(std::size_t first, std::size_t count, Visit visit) const {
  if (first >= size()) return;
  const std::size_t end = first + std::min(count, size() - first);
  if (first < fields_) forEachField(first, end, visit);
  if (end <= fields_) return;
  const std::size_t firstItem = std::max(first, fields_) - fields_;
  if (value_.type->kind == TypeKind::Keyed) {
    forEachEntry(firstItem, end - fields_, visit);
  } else {
    forEachItem(firstItem, end - fields_, visit);
  }
}

void StateNode::forEachField(std::size_t first, std::size_t end, Visit visit) const {
  const auto& record = described<RecordType>(*value_.type);
  const detail::FieldPlaces places(record, value_.object);
  const std::vector<Field>& fields = fieldsOf(record);
  for (std::size_t field = 0, index = 0; field < fields.size() && index < end; ++field) {
    if (!fields[field].hashed) continue;
    if (index >= first) visit('.' + fields[field].name, StateNode({places[field], fields[field].type}));
    ++index;
  }
}

void StateNode::forEachItem(std::size_t first, std::size_t end, Visit visit) const {
  const auto& list = described<SequenceType>(*itemsType());
  const StateType& item = list.item();
  std::size_t passed = 0;
  const auto visitRun = [&](void* run, std::size_t count) {
    for (std::size_t index = std::max(first, passed); index < std::min(end, passed + count); ++index) {
      visit(indexName(index), StateNode({static_cast<char*>(run) + (index - passed) * item.size, &item}));
    }
    passed += count;
  };
  if (items_ == list.count(value_.object)) {
    list.forEach(value_.object, visitRun);
  } else {
    detail::forEachItem(list, value_.object, Coverage::Hashed, [&](void* live) { visitRun(live, 1); });
  }
}

void StateNode::forEachEntry(std::size_t first, std::size_t end, Visit visit) const {
  const auto& map = described<KeyedType>(*value_.type);
  const std::vector<detail::KeyedEntry> entries = entriesInOrder(map, value_.object);
  for (std::size_t child = first; child < end; ++child) {
    const std::size_t index = child / childrenPerEntry(map);
    const StateNode key({entries[index].key, &map.key()});
    if (!map.value) {
      visit(indexName(index), key);
    } else if (namesByKey(map)) {
      visit('[' + key.text(true) + ']', StateNode({entries[index].value, &map.value()}));
    } else if (child % 2 == 0) {
      visit(indexName(index) + ".first", key);
    } else {
      visit(indexName(index) + ".second", StateNode({entries[index].value, &map.value()}));
    }
  }
}

std::optional<StateNode::Child> StateNode::childAt(std::string_view names) const {
  std::size_t index = 0;
  std::size_t count = size();
  if (value_.type->kind != TypeKind::Keyed && names.starts_with('[')) {
    std::from_chars(names.data() + 1, names.data() + names.size(), index);
    index = fields_ + std::min(index, items_);
    count = 1;
  }
  std::optional<Child> found;
  forEach(index, count, [&](const std::string& name, const StateNode& child) {
    if (!found && (names == name || isWithin(names, name))) found = {index, name, child};
    ++index;
  });
  return found;
}

std::optional<StateNode> StateNode::find(std::string_view path) const {
  StateNode node = *this;
  for (std::string names = namesBetween("", path); !names.empty();) {
    std::optional<Child> child = node.childAt(names);
    if (!child) return std::nullopt;
    names.erase(0, child->name.size());
    node = std::move(child->node);
  }
  return node;
}

StateNode::Kind StateNode::kind() const {
  switch (value_.type->kind) {
    case TypeKind::Number: {
      const auto& type = described<NumberType>(*value_.type);
      return !type.name || type.scalar == detail::Scalar::Bool ? Kind::Word : Kind::Number;
    }
    case TypeKind::Text: return Kind::Text;
    case TypeKind::Resource:
      return described<ResourceType>(*value_.type).identity(value_.object) ? Kind::Text : Kind::Nothing;
    case TypeKind::Record:
    case TypeKind::Sequence:
    case TypeKind::Keyed: return Kind::Group;
    default: return Kind::Nothing;
  }
}

std::optional<double> StateNode::number() const {
  const StateType& type = *value_.type;
  if (type.kind == TypeKind::Keyed) return static_cast<double>(described<KeyedType>(type).count(value_.object));
  if (itemsType()) return static_cast<double>(items_);
  if (type.kind != TypeKind::Number) return std::nullopt;
  return withScalar(described<NumberType>(type).scalar,
                    [&](auto number) { return static_cast<double>(detail::readNumber<decltype(number)>(&bits_)); });
}

std::string StateNode::text(bool exact) const {
  const StateType& type = *value_.type;
  switch (type.kind) {
    case TypeKind::Number: {
      const auto& numberType = described<NumberType>(type);
      if (!exact && numberType.scalar >= detail::Scalar::Float) return roundedText(number().value_or(0));
      std::string result;
      appendNumber(result, numberType, &bits_);
      return result;
    }
    case TypeKind::Text: return quoted(described<TextType>(type).get(value_.object));
    case TypeKind::Resource:
      return kind() == Kind::Text ? quoted(described<ResourceType>(type).label(value_.object)) : "none";
    case TypeKind::Holder: return value_.object ? "shared constant" : "none";
    case TypeKind::Code: return described<CodeType>(type).isSet(value_.object) ? "code" : "none";
    case TypeKind::Opaque: return typeName(type) + " (not state)";
    default: return held_.empty() || held_ == summary() ? summary() : held_ + ' ' + summary();
  }
}

std::string StateNode::summary() const {
  if (itemsType()) {
    const auto count = static_cast<std::size_t>(number().value_or(0));
    return count == 0 ? "empty" : std::to_string(count) + (count == 1 ? " item" : " items");
  }
  constexpr std::size_t mostShown = 4;
  std::string numbers;
  bool allNumbers = size() > 0 && size() <= mostShown;
  forEach(0, allNumbers ? size() : 0, [&](const std::string& /*name*/, const StateNode& child) {
    allNumbers = allNumbers && child.value_.type->kind == TypeKind::Number;
    if (allNumbers) numbers += (numbers.empty() ? "(" : ", ") + child.text();
  });
  if (allNumbers) return numbers + ')';
  return held_.empty() ? typeName(*value_.type) : held_;
}

std::string StateNode::words() const { return kind() == Kind::Word || kind() == Kind::Text ? text() : held_; }

std::string joinPath(std::string_view path, std::string_view name) {
  if (path.empty() && name.starts_with('.')) name.remove_prefix(1);
  return std::string(path).append(name);
}

bool isWithin(std::string_view path, std::string_view outer) {
  if (path.size() <= outer.size() || !path.starts_with(outer)) return false;
  return outer.empty() || path[outer.size()] == '.' || path[outer.size()] == '[';
}

std::string namesBetween(std::string_view outer, std::string_view path) {
  const bool lostItsDot = outer.empty() && !path.empty() && !path.starts_with('[');
  return std::string(lostItsDot ? "." : "").append(path.substr(outer.size()));
}

}  // namespace gesso::overlay
