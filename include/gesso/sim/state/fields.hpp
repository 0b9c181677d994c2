#pragma once

// What a class says about its own state. <gesso/sim/state/state.hpp> has what that gives it.

#include <cstddef>
#include <type_traits>

namespace gesso {
class SavedState;
}

namespace gesso::detail {

/// Reaches what a class says about its state, wherever in the class that stands.
struct FieldAccess {
  /// Calls `visit(fields...)`.
  template <typename T, typename Visit>
  static auto fields(T& object, Visit visit) -> decltype(object.gessoFields()(visit)) {
    return object.gessoFields()(visit);
  }
  template <typename T>
  static constexpr const char* fieldNames() {
    return T::gessoFieldNames();
  }
  template <typename Owner, typename Member>
  static Owner* ownerOf(Member Owner::*);
  /// Points to the class whose list `T` has: its own, or that of a base.
  template <typename T>
  static auto listOwner() -> decltype(ownerOf(&T::gessoFields));

  /// Calls `visit(members...)` with those that are left out on purpose.
  template <typename T, typename Visit>
  static auto skipped(T& object, Visit visit) -> decltype(object.gessoSkipped()(visit)) {
    return object.gessoSkipped()(visit);
  }
  template <typename T>
  static constexpr const char* skippedNames() {
    if constexpr (requires { T::gessoSkippedNames(); }) return T::gessoSkippedNames();
    return "";
  }

  using Migration = void (*)(SavedState&);
  template <typename T>
  static constexpr bool migrates() {
    return requires { static_cast<Migration>(&T::migrate); };
  }
  template <typename T>
  static constexpr Migration migration() {
    if constexpr (migrates<T>()) return &T::migrate;
    return nullptr;
  }
  template <typename T>
  static constexpr bool migratesOnAnObject() {
    return !migrates<T>() && requires(T& object, SavedState& saved) { object.migrate(saved); };
  }
  template <typename T>
  static constexpr int saveVersion() {
    if constexpr (requires { std::integral_constant<int, T::saveVersion>(); }) return T::saveVersion;
    return 1;
  }

  // The rest is for gesso's own types.

  /// `using GessoWhole = Body;` says that a class derived from this one must list it as a base, for its private part.
  template <typename T>
  static auto whole() -> typename T::GessoWhole*;
  /// `using GessoIndexed = Body;` has a pool tell the index of a `World` which of its objects may have changed.
  template <typename T>
  static auto indexed() -> typename T::GessoIndexed*;
  /// Whether the members that are skipped only cache what follows from the others.
  template <typename T>
  static constexpr bool skipsScratch() {
    return requires { T::gessoSkipsScratch(); };
  }
  /// The fields that only say where things are stored. They are saved, but not hashed or dumped.
  template <typename T>
  static constexpr const char* unhashedNames() {
    if constexpr (requires { T::gessoUnhashed(); }) return T::gessoUnhashed();
    return "";
  }
  /// Runs once the fields are loaded. False if their values contradict each other.
  template <typename T>
  static auto finishLoad(T& object) -> decltype(object.gessoFinishLoad()) {
    return object.gessoFinishLoad();
  }
  /// False for an item of a container that is kept only for its memory, which is then not hashed or dumped.
  template <typename T>
  static auto isLive(const T& item) -> decltype(item.gessoIsLive()) {
    return item.gessoIsLive();
  }
  /// A container that has items beside its fields calls `visit(first, count)` for each stretch of them.
  template <typename T, typename Visit>
  static void items(T& container, Visit visit) {
    container.gessoItems(visit);
  }
  /// Makes room for loading that many items, if that agrees with its fields.
  template <typename T>
  static bool expectItems(T& container, std::size_t count, bool keep) {
    return container.gessoExpectItems(count, keep);
  }
  template <typename T>
  static std::size_t room(const T& container) {
    return container.capacity();
  }
  template <typename T>
  static auto itemsOwner() -> decltype(ownerOf(&T::gessoExpectItems));
};

struct StateType;

/// Lets a function be found by a type. A resource, such as an image, has a friend `describeResource(TypeTag<Image>)`.
template <typename T>
struct TypeTag {};

/// Notes the bases in the field list of a class that is not polymorphic. A pointer to one may hide a derived object.
bool addPlainBases(const char* fieldNames);
template <typename T>
inline const bool basesNoted = addPlainBases(FieldAccess::fieldNames<T>());

constexpr bool namesABase(const char* fieldNames) {
  for (; *fieldNames != '\0'; ++fieldNames) {
    if (*fieldNames == '(') return true;
  }
  return false;
}

/// Lets a derived object be saved through a pointer to its base. <gesso/sim/state/describe.hpp> has `enrollDerived`.
template <typename T>
void noteFieldList(T* /*object*/) {
  if constexpr (std::is_polymorphic_v<T>) {
    if constexpr (requires { enrollDerived(TypeTag<T>()); }) enrollDerived(TypeTag<T>());
  } else if constexpr (namesABase(FieldAccess::fieldNames<T>())) {
    void(&basesNoted<T>);
  }
}

}  // namespace gesso::detail

/// Lists the members that are a class's state. A plain struct needs no list; a class with a constructor, a private
/// member or a base does. It may stand anywhere in the class, and leaves an aggregate an aggregate.
#define GESSO_FIELDS(...)                                                                  \
  friend struct ::gesso::detail::FieldAccess;                                              \
  [[maybe_unused]] static constexpr const char* gessoFieldNames() { return #__VA_ARGS__; } \
  [[maybe_unused]] auto gessoFields() {                                                    \
    ::gesso::detail::noteFieldList(this);                                                  \
    return [&](auto& gessoVisit) { return gessoVisit(__VA_ARGS__); };                      \
  }

/// Names the members that are left out of a type's state on purpose, with or without a `GESSO_FIELDS` for the rest.
#define GESSO_SKIP(...)                                                                      \
  friend struct ::gesso::detail::FieldAccess;                                                \
  [[maybe_unused]] static constexpr const char* gessoSkippedNames() { return #__VA_ARGS__; } \
  [[maybe_unused]] auto gessoSkipped() {                                                     \
    return [&](auto& gessoVisit) { return gessoVisit(__VA_ARGS__); };                        \
  }

/// Stands in a field list for a base class, with all of its fields: `GESSO_FIELDS(GESSO_BASE(Object), health)`.
#define GESSO_BASE(...) (static_cast<__VA_ARGS__&>(*this))

// For gesso's own types: a `GESSO_SKIP` of members that share nothing, and that follow from the others.
#define GESSO_DETAIL_SCRATCH(...) \
  GESSO_SKIP(__VA_ARGS__)         \
  [[maybe_unused]] static void gessoSkipsScratch() {}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
/// Copying a large class takes many templates, which each game would compile. The first of these stands in the class,
/// and the second in its source file.
#define GESSO_DETAIL_COPIED_IN_LIBRARY(Type) \
  Type(const Type& other);                   \
  Type(Type&& other) noexcept;               \
  Type& operator=(const Type& other);        \
  Type& operator=(Type&& other) noexcept;    \
  ~Type();
#define GESSO_DETAIL_DEFINE_COPYING(Type)                 \
  Type::Type(const Type& other) = default;                \
  Type::Type(Type&& other) noexcept = default;            \
  Type& Type::operator=(const Type& other) = default;     \
  Type& Type::operator=(Type&& other) noexcept = default; \
  Type::~Type() = default;
// NOLINTEND(bugprone-macro-parentheses)
