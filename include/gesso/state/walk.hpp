#pragma once

// Takes a value of any supported type apart for a `StateVisitor`.
// Standard types are recognised by their members, so that this header need not include them all.

#include <gesso/base/fields.hpp>
#include <gesso/state/aggregate.hpp>
#include <gesso/state/visitor.hpp>

#include <concepts>
#include <variant>
#include <vector>

namespace gesso {
class Body;
class CanvasGradient;
class CanvasPattern;
class CharacterMover;
class Emitter;
class Image;
class Object;
class Path2D;
class World;
}  // namespace gesso

namespace gesso::detail {

struct IgnoreFields {
  void operator()(const char* /*names*/, auto&... /*fields*/) const {}
};

template <typename T>
concept HasFields = requires(T& object) { FieldAccess::visit(object, IgnoreFields{}); };

template <typename T, typename... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

/// Code and immutable shared values, which a state refers to but does not hold.
template <typename T>
concept Resource =
    OneOf<T, Image, Path2D, CanvasGradient, CanvasPattern> || std::is_function_v<std::remove_pointer_t<T>> ||
    std::is_member_pointer_v<T> || requires(T& function) { function.target_type(); } ||
    (requires(T& shared) { shared.use_count(); } && std::is_const_v<typename T::element_type>);

template <typename T>
void walk(T& value, StateVisitor& visitor);

template <typename T>
void walkField(T& field, std::string_view names, std::size_t index, StateVisitor& visitor) {
  if (visitor.named) visitor.enterField(names, index);
  walk(field, visitor);
  if (visitor.named) visitor.leave();
}

template <typename T>
void walkItem(T& item, std::size_t index, StateVisitor& visitor) {
  if (visitor.named) visitor.enterItem(index);
  walk(item, visitor);
  if (visitor.named) visitor.leave();
}

struct WalkFields {
  void operator()([[maybe_unused]] const char* names, auto&... fields) const {
    [[maybe_unused]] std::size_t index = 0;
    (walkField(fields, names, index++, visitor), ...);
  }
  StateVisitor& visitor;
};

template <typename T, typename... Bases>
concept ExtendsOneOf = ((std::is_base_of_v<Bases, T> && !std::same_as<Bases, T>) || ...);

/// Refuses the two lists that would silently lose part of a derived type.
template <typename T>
void walkList(T& value, StateVisitor& visitor) {
  using Owner = std::remove_pointer_t<decltype(FieldAccess::listOwner<T>())>;
  if constexpr (!std::same_as<Owner, T>) {
    static_assert(sizeof(T) == sizeof(Owner) && (!std::is_aggregate_v<T> || countMembers<T, 2>() < 2),
                  "gesso: this type adds members to its base, so it needs GESSO_FIELDS(GESSO_BASE(Base), members...)");
  } else if constexpr (ExtendsOneOf<T, Body, CharacterMover, Emitter, Object, World>) {
    FieldAccess::visit(value, []<typename... Fields>(const char* /*names*/, Fields&... /*fields*/) {
      static_assert(ExtendsOneOf<T, Fields...>, "gesso: add GESSO_BASE(Base) to this derived type's GESSO_FIELDS");
    });
  }
  FieldAccess::visit(value, WalkFields{visitor});
  if (visitor.loading && !FieldAccess::isSound(value)) visitor.reject("its values contradict each other");
}

/// Visits a fact about a value, such as its size, and returns what it should be.
template <typename T>
T walkProperty(T property, std::string_view name, StateVisitor& visitor) {
  walkField(property, name, 0, visitor);
  return property;
}

template <typename Wide, typename T>
void walkWhole(T& value, StateVisitor& visitor) {
  auto wide = static_cast<Wide>(value);
  visitor.value(wide);
  if (!visitor.loading) return;
  if (static_cast<Wide>(static_cast<T>(wide)) != wide) return visitor.reject("the number is out of range");
  value = static_cast<T>(wide);
}

/// Visits `value` in the form of an `As`.
template <typename As, typename T>
void walkAs(T& value, StateVisitor& visitor) {
  auto converted = static_cast<As>(value);
  walk(converted, visitor);
  if (visitor.loading) value = static_cast<std::conditional_t<std::is_class_v<T>, As, T>>(converted);
}

inline constexpr const char* cannotCreate = "it needs a new value of a type with no default constructor";

template <typename T>
void walkSequence(T& items, StateVisitor& visitor) {
  if constexpr (requires { items.clear(); }) {
    using Item = typename T::value_type;
    const auto size = walkProperty<std::size_t>(items.size(), "size()", visitor);
    if (size != items.size()) {
      if (!visitor.allowSize(size)) return;
      while (items.size() > size) items.pop_back();
      if constexpr (std::is_default_constructible_v<Item>) {
        while (items.size() < size) items.emplace_back();
      }
      if (items.size() < size) return visitor.reject(cannotCreate);
    }
  }
  std::size_t index = 0;
  for (auto&& item : items) walkItem(item, index++, visitor);
}

template <typename T>
void loadKeyed(T& items, std::size_t size, StateVisitor& visitor) {
  const auto load = [&]<typename Entry>(std::type_identity<Entry>) {
    if constexpr (std::is_default_constructible_v<Entry>) {
      items.clear();
      for (std::size_t index = 0; index < size; ++index) {
        Entry entry{};
        walkItem(entry, index, visitor);
        items.insert(std::move(entry));
      }
    } else {
      visitor.reject(cannotCreate);
    }
  };
  if constexpr (requires { typename T::mapped_type; }) {
    load(std::type_identity<std::pair<typename T::key_type, typename T::mapped_type>>());
  } else {
    load(std::type_identity<typename T::key_type>());
  }
}

std::vector<std::size_t> canonicalOrder(const std::vector<StateView>& items);

template <typename T>
StateView viewOf(const T& state) {
  return {const_cast<T*>(&state), [](void* object, StateVisitor& visitor) { walk(*static_cast<T*>(object), visitor); }};
}

/// Sets and maps.
template <typename T>
void walkKeyed(T& items, StateVisitor& visitor) {
  // A saved state that lacks this container leaves it as it is.
  constexpr auto absent = static_cast<std::size_t>(-1);
  const auto size = walkProperty<std::size_t>(visitor.loading ? absent : items.size(), "size()", visitor);
  if (visitor.loading) {
    if (size != absent && visitor.allowSize(size)) loadKeyed(items, size, visitor);
    return;
  }
  std::size_t index = 0;
  if constexpr (requires { typename T::hasher; }) {
    // The order of a hash table differs between standard libraries.
    std::vector<StateView> views;
    views.reserve(size);
    for (const auto& item : items) views.push_back(viewOf(item));
    for (const std::size_t next : canonicalOrder(views)) {
      walkItem(*static_cast<typename T::value_type*>(views[next].object), index++, visitor);
    }
  } else {
    for (auto& item : items) walkItem(item, index++, visitor);
  }
}

/// `optional`, `unique_ptr` and `shared_ptr`.
template <typename T>
void walkNullable(T& holder, StateVisitor& visitor) {
  using Held = std::remove_reference_t<decltype(*holder)>;
  const bool present = walkProperty(static_cast<bool>(holder), "has_value()", visitor);
  if (present && !holder) {
    if constexpr (requires { holder.emplace(); }) {
      holder.emplace();
    } else if constexpr (requires { holder.reset(new Held()); }) {
      holder.reset(new Held());
    } else {
      return visitor.reject(cannotCreate);
    }
  }
  if (present) walk(*holder, visitor);
  if (!present && holder) holder.reset();
}

template <typename... Types>
void walkVariant(std::variant<Types...>& variant, StateVisitor& visitor) {
  const auto wanted = walkProperty<std::size_t>(variant.index(), "index()", visitor);
  if (wanted >= sizeof...(Types)) return visitor.reject("the variant has no such alternative");
  const auto walkIfWanted = [&]<std::size_t Index>() {
    if (Index != wanted) return;
    if constexpr (requires { variant.template emplace<Index>(); }) {
      if (variant.index() != Index) variant.template emplace<Index>();
    }
    auto* const held = std::get_if<Index>(&variant);
    held ? walk(*held, visitor) : visitor.reject(cannotCreate);
  };
  [&]<std::size_t... Each>(std::index_sequence<Each...>) {
    (walkIfWanted.template operator()<Each>(), ...);
  }(std::index_sequence_for<Types...>());
}

/// `queue`, `stack` and `priority_queue` keep their container as the protected member `c`.
template <typename T>
struct OpenAdaptor : T {
  static auto& container(T& adaptor) { return adaptor.*&OpenAdaptor::c; }
};

template <typename T>
void reportGeometry(const T& value, StateVisitor& visitor) {
  if constexpr (requires {
                  { value.bounds() } -> std::convertible_to<Rect>;
                }) {
    bool round = requires { value.radius(); };
    if constexpr (requires { value.radius > 0; }) round = value.radius > 0;
    visitor.shape(value.bounds(), round);
  }
  if constexpr (requires { value.viewTransform(*visitor.frame); }) visitor.view(value.viewTransform(*visitor.frame));
}

template <typename T>
void walk(T& value, StateVisitor& visitor) {
  if constexpr (std::is_const_v<T>) {
    if (!visitor.loading) walk(const_cast<std::remove_const_t<T>&>(value), visitor);
  } else if constexpr (OneOf<T, bool, float, double, std::string>) {
    visitor.value(value);
  } else if constexpr (std::same_as<T, char>) {
    walkAs<unsigned char>(value, visitor);  // Whether it is signed differs between processors.
  } else if constexpr (std::is_integral_v<T>) {
    walkWhole<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value, visitor);
  } else if constexpr (std::is_enum_v<T>) {
    walkAs<std::underlying_type_t<T>>(value, visitor);
  } else if constexpr (HasFields<T>) {
    if (visitor.frame) {
      reportGeometry(value, visitor);
      // A pool's fields include its dead slots, which take up no space.
      if constexpr (requires { value.freeCount(), value.begin(); }) {
        for (auto&& live : value) walk(live, visitor);
        return;
      }
    }
    walkList(value, visitor);
  } else if constexpr (Resource<T> || std::is_empty_v<T>) {
    return;
  } else if constexpr (OneOf<T, const char*, std::string_view>) {
    const std::string text(value == T{} ? "" : value);
    walk(text, visitor);
  } else if constexpr (std::is_pointer_v<T>) {
    static_assert(sizeof(T) == 0,
                  "gesso: a pointer is not state, since a copy of the game would still point into the "
                  "original; keep an index or a Handle");
  } else if constexpr (requires { walkVariant(value, visitor); }) {
    walkVariant(value, visitor);
  } else if constexpr (requires { *value, value.reset(); }) {
    walkNullable(value, visitor);
  } else if constexpr (requires { typename T::key_type; }) {
    walkKeyed(value, visitor);
  } else if constexpr (std::is_array_v<T> || requires { value.begin() != value.end(); }) {
    walkSequence(value, visitor);
  } else if constexpr (requires { typename T::container_type; }) {
    walk(OpenAdaptor<T>::container(value), visitor);
  } else if constexpr (requires { value.flip(), value[0]; }) {  // A bitset.
    for (std::size_t index = 0; index < value.size(); ++index) {
      auto bit = value[index];
      walkItem(bit, index, visitor);
    }
  } else if constexpr (requires { value.flip(); }) {  // One bit of a bitset or a vector<bool>.
    walkAs<bool>(value, visitor);
  } else if constexpr (requires { value.first, value.second; } && !std::is_aggregate_v<T>) {
    WalkFields{visitor}("first, second", value.first, value.second);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    [&]<std::size_t... Each>(std::index_sequence<Each...>) {
      WalkFields{visitor}("", get<Each>(value)...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (std::is_aggregate_v<T>) {
    if (visitor.frame) reportGeometry(value, visitor);
    WalkFields fields{visitor};
    visitMembers(value, fields);
  } else {
    static_assert(sizeof(T) == 0,
                  "gesso: add GESSO_FIELDS(...) to this type, or leave it out of the list that names it");
  }
}

}  // namespace gesso::detail
