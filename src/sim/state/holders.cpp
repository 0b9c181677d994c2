#include "sim/state/holders.hpp"

#include "sim/core/mutex.hpp"
#include "sim/state/schema.hpp"
#include "sim/state/type_names.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace gesso::detail {
namespace {

struct DerivedType {
  const std::type_info* info;
  TypeRef type;
  Maker maker;
};

/// The classes that a pointer to one base may hold.
struct Family {
  std::vector<DerivedType> members;
  std::vector<const StateType*> opaque;  ///< For each, a part that is not state, or null.
  ChoiceNames names;
};

struct Registry {
  detail::Mutex mutex;
  std::vector<DerivedType> types;
  std::map<const StateType*, std::shared_ptr<const Family>> families;
  /// The names of bases that have no virtual function.
  std::set<std::string_view> plainBases;
};

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

/// The part of an object that is its `base`, by way of the bases that its lists name. With no object, any non-null.
void* findBase(const StateType& type, void* object, const StateType& base) {
  if (&type == &base) return object ? object : const_cast<StateType*>(&base);
  if (type.kind != TypeKind::Record) return nullptr;
  const auto& record = described<RecordType>(type);
  const std::vector<Field>& fields = fieldsOf(record);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (!fields[index].isBase) continue;
    void* const part = object ? FieldPlaces(record, object)[index] : nullptr;
    if (void* const found = findBase(*fields[index].type, part, base)) return found;
  }
  return nullptr;
}

std::shared_ptr<const Family> familyOf(const HolderType& type) {
  const StateType& base = type.held();
  const std::lock_guard lock(registry().mutex);
  std::shared_ptr<const Family>& family = registry().families[&base];
  if (family) return family;
  std::vector<DerivedType> members{{type.heldInfo, type.held, type.maker}};
  for (const DerivedType& each : registry().types) {
    if (*each.info != *type.heldInfo && findBase(each.type(), nullptr, base)) members.push_back(each);
  }
  std::vector<const StateType*> types;
  std::vector<const StateType*> opaque;
  for (const DerivedType& each : members) {
    types.push_back(&each.type());
    opaque.push_back(findOpaque(each.type()));
  }
  return family = std::make_shared<const Family>(Family{members, opaque, ChoiceNames(types)});
}

/// Why a `shared_ptr` to a class that is not polymorphic cannot be saved, if it may hold a derived object.
const std::string& slicingIn(const HolderType& type) {
  static std::map<const StateType*, std::string>& causes = *new std::map<const StateType*, std::string>;
  const std::lock_guard lock(registry().mutex);
  const auto [entry, isNew] = causes.try_emplace(&type.held());
  if (const std::string base = isNew ? typeName(type.held()) : ""; registry().plainBases.contains(base)) {
    entry->second = base + " is a base with no virtual function, so a shared_ptr to it cannot tell which class it " +
                    "holds; hold a std::variant of the classes, or a base that has a virtual destructor";
  }
  return entry->second;
}

}  // namespace

bool addPlainBases(const char* fieldNames) {
  constexpr std::string_view macro = "GESSO_BASE(";
  const std::lock_guard lock(registry().mutex);
  for (const std::string_view field : splitList(fieldNames)) {
    if (field.starts_with(macro)) registry().plainBases.insert(nameOfBase(field.substr(macro.size())));
  }
  return true;
}

bool addDerivedType(const std::type_info& info, TypeRef type, Maker maker) {
  const std::lock_guard lock(registry().mutex);
  registry().types.push_back({&info, type, maker});
  registry().families.clear();
  return true;
}

HeldObject heldObject(const HolderType& type, void* target) {
  const StateView named{target, &type.held()};
  if (!type.dynamic) {
    return {named, "", isShared(type) && named.type->kind == TypeKind::Record ? slicingIn(type) : ""};
  }
  const DynamicObject object = type.dynamic(target);
  const std::shared_ptr<const Family> family = familyOf(type);
  const auto found =
      std::ranges::find_if(family->members, [&](const DerivedType& each) { return *each.info == *object.type; });
  if (found == family->members.end()) {
    const std::string base = typeName(*named.type);
    return {named, base,
            "a pointer to " + base + " holds an object of the derived class \"" + nameInTypeInfo(*object.type) +
                "\"; give that class, which must be no template, GESSO_FIELDS(GESSO_BASE(" + base + "), members...)"};
  }
  const auto index = static_cast<std::size_t>(found - family->members.begin());
  HeldObject held{{object.address, &found->type()}, family->names[index]};
  if (const StateType* const opaque = family->opaque[index]) {
    held.refusal = held.name + " holds a " + typeName(*opaque) + ", which is not state; name it in GESSO_SKIP(...)";
  } else if (!found->maker.make) {
    held.refusal = held.name + " needs a default constructor, to be loaded through a pointer to its base";
  }
  return held;
}

Result<MadeObject> makeHeld(const HolderType& type, void* holder, std::string_view name) {
  const StateType* wanted = &type.held();
  Maker maker = type.maker;
  if (!name.empty() && type.dynamic) {
    const std::shared_ptr<const Family> family = familyOf(type);
    const std::optional<std::size_t> index = family->names.find(name);
    if (!index) return Error{"expected one of the classes " + family->names.all()};
    wanted = &family->members[*index].type();
    maker = family->members[*index].maker;
  }

  if (void* const present = type.get(holder)) {
    const StateView whole = name.empty() ? StateView{present, wanted} : heldObject(type, present).whole;
    std::shared_ptr<void> owner = isShared(type) ? type.soleOwner(holder) : nullptr;
    if (whole.type == wanted && (owner || !isShared(type))) return MadeObject{whole, std::move(owner)};
  }
  if (type.emplace) return MadeObject{{type.emplace(holder), wanted}};
  if (!maker.make) return Error{cannotMake};
  MadeObject made{{nullptr, wanted}, isShared(type) ? maker.makeShared() : nullptr};
  made.whole.object = made.owner ? made.owner.get() : maker.make();
  shareHeld(type, holder, made);
  return made;
}

bool shareHeld(const HolderType& type, void* holder, const MadeObject& made) {
  void* const part = findBase(*made.whole.type, made.whole.object, type.held());
  if (part) type.adopt(holder, part, made.owner);
  return part != nullptr;
}

}  // namespace gesso::detail
