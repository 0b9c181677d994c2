#pragma once

// Sorts types into those that can be state and those that cannot, and says what to write for the second.
// Standard types are recognised by their members, so that this header need not include them all.

#include <gesso/sim/state/aggregate.hpp>

#include <concepts>
#include <string>
#include <variant>

namespace gesso::detail {

enum class Form {
  Constant,
  Number,
  Enum,
  Text,
  Resource,
  Listed,
  Empty,
  Code,
  Variant,
  Optional,
  Unique,
  Shared,
  Array,
  Bits,
  Keyed,
  Adaptor,
  Sequence,
  View,
  Tuple,
  Aggregate,
  // The rest are not state.
  Pointer,
  WeakPointer,
  AddsToBase,
  LeavesOutBase,
  HasBase,
  HasUnion,
  HasBitField,
  HasReference,
  Uncountable,
  Closed,
};

struct ListTypes {
  template <typename... Types>
  TypeList<Types...> operator()(Types&... /*members*/) const {
    return {};
  }
};

template <typename T>
using ListedTypes = decltype(FieldAccess::fields(std::declval<T&>(), ListTypes()));

template <typename T>
concept HasFields = requires { typename ListedTypes<T>; };

template <typename T, typename... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

template <typename T, typename... Types>
constexpr bool listsBase(TypeList<Types...> /*list*/) {
  return (std::is_base_of_v<T, Types> || ...);
}

template <typename T>
constexpr Form formOfListed() {
  using Owner = std::remove_pointer_t<decltype(FieldAccess::listOwner<T>())>;
  if constexpr (!std::same_as<Owner, T>) {
    if constexpr (std::is_aggregate_v<T>) {
      if (memberCount<T> > 0) return Form::AddsToBase;
    }
    return sizeof(T) == sizeof(Owner) ? Form::Listed : Form::AddsToBase;
  } else if constexpr (requires { FieldAccess::whole<T>(); }) {
    using Whole = std::remove_pointer_t<decltype(FieldAccess::whole<T>())>;
    return std::same_as<Whole, T> || listsBase<Whole>(ListedTypes<T>()) ? Form::Listed : Form::LeavesOutBase;
  } else {
    return Form::Listed;
  }
}

template <typename T>
constexpr Form formOfAggregate() {
  switch (obstacleIn<T>()) {
    case Obstacle::None: return Form::Aggregate;
    case Obstacle::Base: return Form::HasBase;
    case Obstacle::Union: return Form::HasUnion;
    case Obstacle::BitField: return Form::HasBitField;
    case Obstacle::Reference: return Form::HasReference;
    default: return Form::Uncountable;
  }
}

template <typename T>
constexpr Form formOfPointer() {
  using Held = typename T::element_type;
  constexpr bool complete = requires { sizeof(Held); };
  if constexpr (requires(T& weak) { weak.lock(); }) {
    return Form::WeakPointer;
  } else if constexpr (std::same_as<T, std::shared_ptr<Held>>) {
    return complete ? Form::Shared : std::is_const_v<Held> ? Form::Code : Form::Closed;
  } else {
    return complete && std::same_as<T, std::unique_ptr<Held>> ? Form::Unique : Form::Closed;
  }
}

template <typename T>
constexpr Form formOfContainer() {
  using Item = typename T::value_type;
  if constexpr (requires(T& items) { items.pop_back(), items.size(), items.begin(); }) {
    return std::same_as<Item, bool> && requires(T& bits) { bits.flip(); } ? Form::Bits : Form::Sequence;
  } else if constexpr (requires(T& items) { items.data() + items.size(); } && std::is_trivially_copyable_v<T>) {
    return Form::View;
  } else if constexpr (requires(T& holder) { holder.has_value(), holder.reset(), *holder; }) {
    return Form::Optional;
  } else {
    return Form::Closed;
  }
}

template <typename T>
constexpr Form formOfClass() {
  if constexpr (requires { describeResource(TypeTag<T>()); }) {
    return Form::Resource;
  } else if constexpr (HasFields<T>) {
    return formOfListed<T>();
  } else if constexpr (std::is_empty_v<T> || (std::is_polymorphic_v<T> && sizeof(T) == sizeof(void*))) {
    return Form::Empty;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return requires(T& items) { items.data(); } ? Form::Array : Form::Tuple;
  } else if constexpr (std::is_aggregate_v<T>) {
    return formOfAggregate<T>();
  } else if constexpr (requires(T& function) { function.target_type(); }) {
    return Form::Code;
  } else if constexpr (requires { std::variant_size<T>::value; }) {
    return Form::Variant;
  } else if constexpr (requires(T& pointer) {
                         typename T::element_type;
                         pointer.reset();
                       }) {
    return formOfPointer<T>();
  } else if constexpr (requires { typename T::key_type; }) {
    return Form::Keyed;
  } else if constexpr (requires { typename T::container_type; }) {
    return Form::Adaptor;
  } else if constexpr (requires { typename T::value_type; }) {
    return formOfContainer<T>();
  } else {
    return requires(T& bits) { bits.flip(), bits[0], bits.size(); } ? Form::Bits : Form::Closed;
  }
}

template <typename T>
constexpr Form findForm() {
  if constexpr (std::is_array_v<T>) {
    return Form::Array;
  } else if constexpr (std::is_const_v<T>) {
    return Form::Constant;
  } else if constexpr ((std::is_integral_v<T> && sizeof(T) <= 8) || OneOf<T, float, double>) {
    return Form::Number;
  } else if constexpr (std::is_enum_v<T>) {
    return Form::Enum;
  } else if constexpr (OneOf<T, std::string, std::string_view, const char*>) {
    return Form::Text;
  } else if constexpr (std::is_function_v<std::remove_pointer_t<T>> || std::is_member_pointer_v<T>) {
    return Form::Code;
  } else if constexpr (std::is_pointer_v<T> || std::is_reference_v<T>) {
    return Form::Pointer;
  } else if constexpr (std::is_class_v<T>) {
    return formOfClass<T>();
  } else {
    return std::is_union_v<T> ? Form::HasUnion : Form::Closed;
  }
}

template <typename T>
inline constexpr Form formOf = findForm<T>();

/// The indices of the flags that are set.
template <bool... Flags>
consteval auto indicesOf() {
  constexpr auto indices = [] {
    std::array<std::size_t, (std::size_t{0} + ... + Flags)> found{};
    std::size_t count = 0;
    std::size_t index = 0;
    ((Flags ? void(found[count++] = index) : void(), ++index), ...);
    return found;
  }();
  return [&]<std::size_t... Each>(std::index_sequence<Each...>) {
    return std::index_sequence<indices[Each]...>();
  }(std::make_index_sequence<indices.size()>());
}

template <typename T, std::size_t... Each>
auto findKeptMembers(std::index_sequence<Each...> /*all*/) {
  return indicesOf<!isListed(memberNames<T>[Each], FieldAccess::skippedNames<T>())...>();
}

/// The places among an aggregate's members of those that it does not skip.
template <typename T>
using KeptMembers = decltype(findKeptMembers<T>(std::make_index_sequence<memberCount<T>>()));

template <std::size_t Index, typename T>
struct Indexed {};
template <typename Indices, typename... Types>
struct AllIndexed;
template <std::size_t... Each, typename... Types>
struct AllIndexed<std::index_sequence<Each...>, Types...> : Indexed<Each, Types>... {};
template <std::size_t Index, typename T>
std::type_identity<T> typeAt(Indexed<Index, T> /*entry*/);

template <typename... Types, std::size_t... Chosen>
auto chooseTypes(TypeList<Types...> /*all*/, std::index_sequence<Chosen...> /*chosen*/) {
  using All = AllIndexed<std::index_sequence_for<Types...>, Types...>;
  return TypeList<typename decltype(typeAt<Chosen>(All()))::type...>();
}

/// The types that a value of `T` is made of.
template <typename T>
auto findParts() {
  constexpr Form form = formOf<T>;
  if constexpr (form == Form::Constant) {
    return TypeList<std::remove_const_t<T>>();
  } else if constexpr (form == Form::Listed) {
    return ListedTypes<T>();
  } else if constexpr (form == Form::Aggregate) {
    return chooseTypes(MemberTypes<T>(), KeptMembers<T>());
  } else if constexpr (form == Form::Variant) {
    return []<typename... Types>(std::variant<Types...>*) { return TypeList<Types...>(); }(static_cast<T*>(nullptr));
  } else if constexpr (form == Form::Tuple) {
    return []<std::size_t... Each>(std::index_sequence<Each...>) {
      return TypeList<std::tuple_element_t<Each, T>...>();
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (form == Form::Unique || form == Form::Shared) {
    return TypeList<std::remove_const_t<typename T::element_type>>();
  } else if constexpr (form == Form::Array) {
    return TypeList<std::remove_reference_t<decltype(*std::data(std::declval<T&>()))>>();
  } else if constexpr (form == Form::Bits) {
    return TypeList<bool>();
  } else if constexpr (form == Form::View) {
    return TypeList<const typename T::value_type>();
  } else if constexpr (form == Form::Keyed && requires { typename T::mapped_type; }) {
    return TypeList<typename T::key_type, typename T::mapped_type>();
  } else if constexpr (form == Form::Optional || form == Form::Keyed || form == Form::Adaptor ||
                       form == Form::Sequence) {
    return TypeList<std::remove_const_t<typename T::value_type>>();
  } else {
    return TypeList<>();
  }
}

template <typename T>
using PartsOf = decltype(findParts<T>());

template <typename T>
void requireState();

template <typename... Types>
void requireEachState(TypeList<Types...> /*types*/) {
  // Naming a function instantiates it, even if the type holds itself.
  (void(&requireState<Types>), ...);
}

/// Does not compile unless `T` is state at every depth.
template <typename T>
void requireState() {
  constexpr Form form = formOf<T>;
  static_assert(form != Form::Pointer,
                "gesso: a pointer is not state, since a copy of the game would still point into the original; keep an "
                "index or a Handle, or name the member in GESSO_SKIP(...)");
  static_assert(form != Form::HasReference,
                "gesso: a reference is not state, since a copy of the game would still refer to the original; keep an "
                "index or a Handle, or list the other members in GESSO_FIELDS(...)");
  static_assert(form != Form::WeakPointer, "gesso: a weak_ptr is not state; keep the objects in a Pool, and a Handle");
  static_assert(form != Form::AddsToBase && form != Form::HasBase,
                "gesso: this type adds members to its base, so it needs GESSO_FIELDS(GESSO_BASE(Base), members...)");
  static_assert(form != Form::LeavesOutBase, "gesso: add GESSO_BASE(Base) to this derived type's GESSO_FIELDS");
  static_assert(form != Form::HasUnion, "gesso: a union does not tell which member it holds; use a std::variant");
  static_assert(form != Form::HasBitField, "gesso: a bit-field is not state; make it an ordinary member");
  static_assert(form != Form::Uncountable,
                "gesso: add GESSO_FIELDS(...) to this struct: it has a reference, or over 100 members");
  static_assert(form != Form::Closed || std::is_class_v<T>,
                "gesso: a number of over 64 bits differs between machines; use a double or a std::int64_t");
  constexpr bool isDuration = form == Form::Closed && requires { typename T::period; };
  static_assert(!isDuration, "gesso: a std::chrono type is not state; keep seconds in a double, or use a Timer");
  static_assert(form != Form::Closed || !std::is_class_v<T> || isDuration,
                "gesso: add GESSO_FIELDS(...) to this class; if it is not yours, name the member that holds it in "
                "GESSO_SKIP(...)");
  if constexpr (form == Form::Listed || form == Form::Aggregate) {
    static_assert(!FieldAccess::migratesOnAnObject<T>(), "gesso: write `static void migrate(SavedState& saved)`");
  }
  // What is shared and constant may be of any type. If it is not state, only a fallback can supply it.
  if constexpr (form == Form::Shared) {
    if constexpr (!std::is_const_v<typename T::element_type>) requireEachState(PartsOf<T>());
  } else {
    requireEachState(PartsOf<T>());
  }
}

}  // namespace gesso::detail
