#include "sim/state/schema.hpp"

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/state/names.hpp>

#include "sim/state/resource.hpp"
#include "sim/state/scalars.hpp"
#include "sim/state/type_names.hpp"

#include <algorithm>

namespace gesso::detail {
namespace {

/// A larger value is walked field by field, and its arrays a block at a time.
constexpr std::size_t maxFlatBytes = 2048;

struct RecordDetails {
  std::vector<Field> fields;
  std::unique_ptr<std::atomic<const void*>> layout = std::make_unique<std::atomic<const void*>>();
  std::unique_ptr<std::atomic<const void*>[]> nearlyFlat =
      std::make_unique<std::atomic<const void*>[]>(2);  ///< By `Coverage`.
};

std::vector<Field> nameFields(const RecordType& type) {
  constexpr std::string_view baseMacro = "GESSO_BASE(";
  const std::vector<std::string_view> written = splitList(type.names);
  std::vector<Field> fields;
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    Field& field = fields.emplace_back(Field{std::to_string(index), &type.fields[index]()});
    if (written.size() != type.fields.size()) continue;
    std::string_view name = written[index];
    field.hashed = !isListed(name, type.unhashed);
    field.isBase = name.starts_with(baseMacro) || name.starts_with("static_cast<");
    if (name.starts_with(baseMacro)) name = nameOfBase(name.substr(baseMacro.size()));
    // A private member's underscore is no part of its name.
    field.name = name.substr(0, std::max<std::size_t>(1, name.find_last_not_of('_') + 1));
  }

  // Names that would clash keep their underscores, or else are numbered.
  const std::vector<Field> plain = fields;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (std::ranges::count(plain, plain[index].name, &Field::name) == 1) continue;
    if (!fields[index].isBase) fields[index].name = written[index];
    for (std::size_t earlier = 0, place = 1; earlier < index; ++earlier) {
      if (plain[earlier].name != plain[index].name) continue;
      if (fields[earlier].namesake == 0) fields[earlier].namesake = index;
      ++place;
      if (fields[earlier].name == fields[index].name)
        fields[index].name = plain[index].name + '~' + std::to_string(place);
    }
  }
  return fields;
}

const RecordDetails& detailsOf(const RecordType& type) {
  return keptIn<RecordDetails>(type.details, [&] { return RecordDetails{nameFields(type)}; });
}

std::uintptr_t startOf(const MemberPlace& place) { return reinterpret_cast<std::uintptr_t>(place.address); }

/// The members of an aggregate that no place touches.
std::string forgottenMembers(const RecordType& type, void* object, const std::vector<MemberPlace>& covered) {
  const std::vector<std::string_view> names = splitList(type.memberNames);
  std::vector<MemberPlace> members(names.size());
  type.members(object, members.data());
  std::string forgotten;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const MemberPlace& member = members[index];
    const auto touches = [&](const MemberPlace& place) {
      return startOf(place) < startOf(member) + member.size && startOf(member) < startOf(place) + place.size;
    };
    if (std::ranges::none_of(covered, touches)) forgotten.append(forgotten.empty() ? "" : ", ").append(names[index]);
  }
  return forgotten;
}

/// Other classes do not name their members, but one leaves a gap that alignment does not explain.
std::string forgottenBytes(const RecordType& type, void* object, const std::vector<MemberPlace>& covered) {
  const auto start = reinterpret_cast<std::uintptr_t>(object);
  const std::vector<std::string_view> listed = splitList(type.names);
  std::uintptr_t reached = start + (type.polymorphic ? sizeof(void*) : 0);
  std::string where = "at its start";
  std::vector<bool> passed(covered.size());
  for (std::size_t round = 0; round < covered.size(); ++round) {
    std::size_t next = covered.size();
    for (std::size_t index = 0; index < covered.size(); ++index) {
      if (!passed[index] && (next == covered.size() || startOf(covered[index]) < startOf(covered[next]))) next = index;
    }
    passed[next] = true;
    if (startOf(covered[next]) >= reached + covered[next].alignment) return "a base or member " + where;
    reached = std::max(reached, startOf(covered[next]) + covered[next].size);
    where = next < listed.size() ? "after " + std::string(listed[next]) : "after those that it skips";
  }
  return start + type.size >= reached + type.alignment ? "a member " + where : "";
}

/// False if its list has left anything out without saying so.
bool checkList(const RecordType& type, void* object) {
  std::vector<MemberPlace> covered(type.fields.size() + type.skippedCount);
  type.places(object, covered.data());
  if (type.skipped) type.skipped(object, covered.data() + type.fields.size());
  const auto isOutside = [&](const MemberPlace& place) {
    return startOf(place) - reinterpret_cast<std::uintptr_t>(object) >= type.size;
  };
  // What is listed through a pointer tells nothing of the bytes of the pointer itself.
  if (!type.members && std::ranges::any_of(covered, isOutside)) return false;
  const std::string forgotten =
      type.members ? forgottenMembers(type, object, covered) : forgottenBytes(type, object, covered);
  if (forgotten.empty()) return true;
  warnOnce("the GESSO_FIELDS of " + typeName(type) + " leaves out " + forgotten +
           ", which is then not saved or hashed; list it, or name it in GESSO_SKIP(...)");
  return false;
}

/// Whether it is a number, or a plain struct of them.
bool isNumbers(const StateType& type) {
  if (type.kind != TypeKind::Record) return type.kind == TypeKind::Number;
  const auto& record = described<RecordType>(type);
  return record.trivial && record.skippedCount == 0 && !record.items &&
         std::ranges::all_of(record.fields, [](TypeRef field) { return field().kind == TypeKind::Number; });
}

class Flattener {
 public:
  Flattener(const RecordType& type, void* object, Coverage coverage, bool withExtras = false)
      : start_(reinterpret_cast<std::uintptr_t>(object)),
        size_(type.size),
        coverage_(coverage),
        withExtras_(withExtras) {}

  bool add(const StateType& type, void* object) {
    if (type.kind == TypeKind::Number) return addNumber(described<NumberType>(type).scalar, object);
    if (type.kind == TypeKind::Record) return addRecord(described<RecordType>(type), object);
    if (type.kind != TypeKind::Sequence) return withExtras_ && addExtra(type, object);
    const auto& array = described<SequenceType>(type);
    const StateType& item = array.item();
    for (std::size_t index = 0; index < array.fixedCount; ++index) {
      if (!add(item, static_cast<char*>(object) + index * item.size)) return false;
    }
    return array.fixedCount > 0;
  }

  FlatLayout layout;

 private:
  bool addRecord(const RecordType& type, void* object) {
    if ((withExtras_ ? type.polymorphic : !type.trivial) || type.items ||
        (type.finishLoad && coverage_ == Coverage::Saved))
      return false;
    if (reinterpret_cast<std::uintptr_t>(object) != start_ || entered_) layoutOf(type, object);
    entered_ = true;
    const FieldPlaces places(type, object);
    const std::vector<Field>& fields = fieldsOf(type);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if ((fields[index].hashed || coverage_ == Coverage::Saved) && !add(*fields[index].type, places[index]))
        return false;
    }
    return true;
  }

  bool addExtra(const StateType& type, void* object) {
    const bool isOptional = type.kind == TypeKind::Holder &&
                            described<HolderType>(type).ownership == HolderType::Ownership::Inline &&
                            isNumbers(described<HolderType>(type).held());
    if (!isOptional && type.kind != TypeKind::Resource) return false;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(object) - start_;
    layout.runs.push_back({Scalar::Uint8, offset, isOptional ? 1 : sizeof(std::uint64_t), &type});
    layout.encodedBytes += layout.runs.back().count;
    return offset < size_ && layout.encodedBytes <= maxFlatBytes;
  }

  bool addNumber(Scalar scalar, void* object) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(object) - start_;
    NumberRun* const last = layout.runs.empty() ? nullptr : &layout.runs.back();
    if (last && !last->extra && last->scalar == scalar && last->offset + last->count * scalarBytes(scalar) == offset) {
      ++last->count;
    } else {
      layout.runs.push_back({scalar, offset, 1});
    }
    layout.encodedBytes += encodedBytes(scalar);
    return offset < size_ && layout.encodedBytes <= maxFlatBytes;
  }

  std::uintptr_t start_;
  std::size_t size_;
  Coverage coverage_;
  bool withExtras_;
  bool entered_ = false;
};

RecordLayout findLayout(const RecordType& type, void* object) {
  RecordLayout layout;
  if (type.source == RecordType::Source::List) layout.complete = checkList(type, object);
  if (type.skippedCount > 0 && !type.skipsScratch) layout.complete = false;
  for (const Coverage coverage : {Coverage::Hashed, Coverage::Saved}) {
    Flattener flattener(type, object, coverage);
    if (flattener.add(type, object) && flattener.layout.encodedBytes > 0) {
      layout.flat[static_cast<int>(coverage)] = std::move(flattener.layout);
    }
  }
  if (!layout.flat[static_cast<int>(Coverage::Saved)]) return layout;
  // A walk does not look inside what is flat.
  const FieldPlaces places(type, object);
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    const StateType* part = &type.fields[index]();
    while (part->kind == TypeKind::Sequence) part = &described<SequenceType>(*part).item();
    if (part->kind == TypeKind::Record && !layoutOf(described<RecordType>(*part), places[index]).complete) {
      layout.complete = false;
    }
  }
  return layout;
}

const StateType* findOpaque(const StateType& type, std::vector<const StateType*>& seen) {
  if (type.kind == TypeKind::Opaque) return &type;
  if (std::ranges::find(seen, &type) != seen.end()) return nullptr;
  seen.push_back(&type);
  if (type.kind == TypeKind::Holder && described<HolderType>(type).ownership == HolderType::Ownership::SharedConstant) {
    return nullptr;
  }
  const StateType* found = nullptr;
  forEachPartType(type, [&](const StateType& part) { found = found ? found : findOpaque(part, seen); });
  return found;
}

bool (*livenessTest(const SequenceType& type, Coverage coverage))(const void*) {
  const StateType& item = type.item();
  return coverage == Coverage::Hashed && item.kind == TypeKind::Record ? described<RecordType>(item).isLive : nullptr;
}

}  // namespace

const std::vector<Field>& fieldsOf(const RecordType& type) { return detailsOf(type).fields; }

FieldPlaces::FieldPlaces(const RecordType& type, void* object) {
  if (type.fields.size() > std::size(few_)) {
    many_.resize(type.fields.size());
    all_ = many_.data();
  }
  type.places(object, all_);
}

const RecordLayout& layoutOf(const RecordType& type, void* object) {
  return keptIn<RecordLayout>(*detailsOf(type).layout, [&] { return findLayout(type, object); });
}

const FlatLayout* flatLayoutOf(StateView value, Coverage coverage) {
  if (value.type->kind == TypeKind::Number) {
    static const std::vector<FlatLayout>& numbers = *[] {
      auto* const all = new std::vector<FlatLayout>;
      for (int index = 0; index <= static_cast<int>(Scalar::Double); ++index) {
        const auto scalar = static_cast<Scalar>(index);
        all->push_back({{{scalar, 0, 1}}, encodedBytes(scalar)});
      }
      return all;
    }();
    return &numbers[static_cast<int>(described<NumberType>(*value.type).scalar)];
  }
  if (value.type->kind != TypeKind::Record) return nullptr;
  const auto& flat = layoutOf(described<RecordType>(*value.type), value.object).flat[static_cast<int>(coverage)];
  return flat ? &*flat : nullptr;
}

const FlatLayout* nearlyFlatLayoutOf(StateView item, Coverage coverage) {
  if (item.type->kind != TypeKind::Record) return nullptr;
  const auto& type = described<RecordType>(*item.type);
  const auto& layout = keptIn<std::optional<FlatLayout>>(detailsOf(type).nearlyFlat[static_cast<int>(coverage)], [&] {
    Flattener flattener(type, item.object, coverage, true);
    return flattener.add(type, item.object) && flattener.layout.encodedBytes > 0
               ? std::optional(std::move(flattener.layout))
               : std::nullopt;
  });
  return layout ? &*layout : nullptr;
}

bool extrasAreEmpty(const FlatLayout& layout, const char* first, std::size_t stride, std::size_t count) {
  for (const NumberRun& run : layout.runs) {
    for (std::size_t index = 0; run.extra && index < count; ++index) {
      const char* const object = first + index * stride + run.offset;
      const bool isResource = run.extra->kind == TypeKind::Resource;
      if (isResource ? described<ResourceType>(*run.extra).identity(object)
                     : described<HolderType>(*run.extra).get(object))
        return false;
    }
  }
  return true;
}

const StateType* findOpaque(const StateType& type) {
  std::vector<const StateType*> seen;
  return findOpaque(type, seen);
}

bool actsAsCode(const HolderType& type) {
  if (type.ownership != HolderType::Ownership::SharedConstant) return false;
  return keptIn<bool>(type.details, [&] { return findOpaque(type.held()) || !type.maker.makeShared; });
}

void forEachPartType(const StateType& type, Callback<const StateType&> visit) {
  switch (type.kind) {
    case TypeKind::Record:
      for (const TypeRef field : described<RecordType>(type).fields) visit(field());
      if (const TypeRef items = described<RecordType>(type).items) visit(items());
      return;
    case TypeKind::Sequence: return visit(described<SequenceType>(type).item());
    case TypeKind::Keyed:
      visit(described<KeyedType>(type).key());
      if (const TypeRef value = described<KeyedType>(type).value) visit(value());
      return;
    case TypeKind::Holder: return visit(described<HolderType>(type).held());
    case TypeKind::Choice:
      for (const ChoiceType::Alternative& each : described<ChoiceType>(type).alternatives) visit(each.type());
      return;
    case TypeKind::Constant: return visit(described<ConstantType>(type).inner());
    case TypeKind::Resource: return visit(described<ResourceType>(type).origin());
    default: return;
  }
}

void forEachItem(const SequenceType& type, void* object, Coverage coverage, Callback<void*> visit) {
  const auto isLive = livenessTest(type, coverage);
  const std::size_t stride = type.item().size;
  type.forEach(object, [&](void* first, std::size_t count) {
    for (char* item = static_cast<char*>(first); count > 0; --count, item += stride) {
      if (!isLive || isLive(item)) visit(item);
    }
  });
}

std::size_t countItems(const SequenceType& type, void* object, Coverage coverage) {
  if (!livenessTest(type, coverage)) return type.count(object);
  std::size_t count = 0;
  forEachItem(type, object, coverage, [&](void* /*item*/) { ++count; });
  return count;
}

}  // namespace gesso::detail
