#pragma once

// What C++20 can find out about the members of a plain struct: how many there are, their types and their names.

#include <gesso/sim/state/names.hpp>

#include <memory>
#include <type_traits>

// Members are counted by trying lists of initialisers that are too short.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

namespace gesso::detail {

inline constexpr std::size_t maxPlainMembers = 100;

template <typename... Types>
struct TypeList {
  static constexpr std::size_t size = sizeof...(Types);
};

/// Stands for the initialiser of one member, of any type that `Accept` agrees to.
template <typename Accept>
struct AnyMember {
  template <typename T>
    requires(Accept::template type<T>())
  operator T() const;
};

struct AcceptAll {
  template <typename>
  static constexpr bool type() {
    return true;
  }
};

template <typename Derived, bool OnlyEmpty>
struct AcceptBases {
  template <typename T>
  static constexpr bool type() {
    if constexpr (std::is_class_v<T> && !std::is_same_v<T, Derived>) {
      return std::is_base_of_v<T, Derived> && (!OnlyEmpty || std::is_empty_v<T>);
    }
    return false;
  }
};

struct AnyReference {
  template <typename T>
  operator T&() const;
};

/// With no conversion at all, it would initialise the union's first member instead.
struct AnyButUnion {
  template <typename T>
    requires(!std::is_union_v<T>)
  operator T() const;

 private:
  template <typename T>
    requires std::is_union_v<T>
  operator T() const;
};

/// All that has to be written out for each number of members.
template <std::size_t Count>
struct Arity;

// clang-format off
#define GESSO_DETAIL_ONES_1(F, p) F(p##0)
#define GESSO_DETAIL_ONES_2(F, p) GESSO_DETAIL_ONES_1(F, p), F(p##1)
#define GESSO_DETAIL_ONES_3(F, p) GESSO_DETAIL_ONES_2(F, p), F(p##2)
#define GESSO_DETAIL_ONES_4(F, p) GESSO_DETAIL_ONES_3(F, p), F(p##3)
#define GESSO_DETAIL_ONES_5(F, p) GESSO_DETAIL_ONES_4(F, p), F(p##4)
#define GESSO_DETAIL_ONES_6(F, p) GESSO_DETAIL_ONES_5(F, p), F(p##5)
#define GESSO_DETAIL_ONES_7(F, p) GESSO_DETAIL_ONES_6(F, p), F(p##6)
#define GESSO_DETAIL_ONES_8(F, p) GESSO_DETAIL_ONES_7(F, p), F(p##7)
#define GESSO_DETAIL_ONES_9(F, p) GESSO_DETAIL_ONES_8(F, p), F(p##8)
#define GESSO_DETAIL_ONES_10(F, p) GESSO_DETAIL_ONES_9(F, p), F(p##9)
#define GESSO_DETAIL_TENS_0(F)
#define GESSO_DETAIL_TENS_1(F) GESSO_DETAIL_TENS_0(F) GESSO_DETAIL_ONES_10(F, a),
#define GESSO_DETAIL_TENS_2(F) GESSO_DETAIL_TENS_1(F) GESSO_DETAIL_ONES_10(F, b),
#define GESSO_DETAIL_TENS_3(F) GESSO_DETAIL_TENS_2(F) GESSO_DETAIL_ONES_10(F, c),
#define GESSO_DETAIL_TENS_4(F) GESSO_DETAIL_TENS_3(F) GESSO_DETAIL_ONES_10(F, d),
#define GESSO_DETAIL_TENS_5(F) GESSO_DETAIL_TENS_4(F) GESSO_DETAIL_ONES_10(F, e),
#define GESSO_DETAIL_TENS_6(F) GESSO_DETAIL_TENS_5(F) GESSO_DETAIL_ONES_10(F, f),
#define GESSO_DETAIL_TENS_7(F) GESSO_DETAIL_TENS_6(F) GESSO_DETAIL_ONES_10(F, g),
#define GESSO_DETAIL_TENS_8(F) GESSO_DETAIL_TENS_7(F) GESSO_DETAIL_ONES_10(F, h),
#define GESSO_DETAIL_TENS_9(F) GESSO_DETAIL_TENS_8(F) GESSO_DETAIL_ONES_10(F, i),
#define GESSO_EACH(F, tens, ones) GESSO_DETAIL_TENS_##tens(F) GESSO_DETAIL_ONES_##ones(F, m)
#define GESSO_NAME(name) name
#define GESSO_TYPE(name) decltype(name)
#define GESSO_BRACES(name) {}
#define GESSO_ARITY(tens, ones)                                                                           \
  template <>                                                                                             \
  struct Arity<10 * (tens) + (ones)> {                                                                    \
    template <typename T, typename... More>                                                               \
    static auto initialise(More... more) -> decltype(void(T{GESSO_EACH(GESSO_BRACES, tens, ones), more...})); \
    template <typename T, typename Visit>                                                                 \
    static constexpr auto bind(T& object, Visit visit) {                                                  \
      auto& [GESSO_EACH(GESSO_NAME, tens, ones)] = object;                                                \
      if constexpr (requires { visit(GESSO_EACH(GESSO_NAME, tens, ones)); }) {                            \
        visit(GESSO_EACH(GESSO_NAME, tens, ones));                                                        \
        return TypeList<GESSO_EACH(GESSO_TYPE, tens, ones)>();                                            \
      }                                                                                                   \
    }                                                                                                     \
  };
#define GESSO_ARITIES(tens)                                                                                     \
  GESSO_ARITY(tens, 1) GESSO_ARITY(tens, 2) GESSO_ARITY(tens, 3) GESSO_ARITY(tens, 4) GESSO_ARITY(tens, 5) \
  GESSO_ARITY(tens, 6) GESSO_ARITY(tens, 7) GESSO_ARITY(tens, 8) GESSO_ARITY(tens, 9) GESSO_ARITY(tens, 10)
GESSO_ARITIES(0) GESSO_ARITIES(1) GESSO_ARITIES(2) GESSO_ARITIES(3) GESSO_ARITIES(4)
GESSO_ARITIES(5) GESSO_ARITIES(6) GESSO_ARITIES(7) GESSO_ARITIES(8) GESSO_ARITIES(9)
static_assert(sizeof(Arity<maxPlainMembers>) > 0);
// clang-format on

#undef GESSO_EACH
#undef GESSO_NAME
#undef GESSO_TYPE
#undef GESSO_BRACES
#undef GESSO_ARITY
#undef GESSO_ARITIES

template <typename T, typename First, typename Rest, std::size_t... Firsts, std::size_t... Rests>
constexpr bool takesEach(std::index_sequence<Firsts...> /*first*/, std::index_sequence<Rests...> /*rest*/) {
  return requires { T{(void(Firsts), First())..., (void(Rests), Rest())...}; };
}

/// Whether the aggregate takes `Count` initialisers of one type, and then `RestCount` of any.
template <typename T, typename First, std::size_t Count, std::size_t RestCount = 0>
constexpr bool takes() {
  return takesEach<T, First, AnyMember<AcceptAll>>(std::make_index_sequence<Count>(),
                                                   std::make_index_sequence<RestCount>());
}

/// Whether it takes `Count` empty braces, and then `More`. Braces count an array as one.
template <typename T, std::size_t Count, typename... More>
constexpr bool takesBraces() {
  if constexpr (Count == 0) {
    return requires { T{More()...}; };
  } else {
    return requires { Arity<Count>::template initialise<T>(More()...); };
  }
}

template <typename T, std::size_t Count = 0>
constexpr std::size_t countBraces() {
  if constexpr (Count < maxPlainMembers) {
    if constexpr (takesBraces<T, Count + 1>()) return countBraces<T, Count + 1>();
  }
  return Count;
}

/// The most values that it takes, up to `Limit`. Each item of an array takes one.
template <typename T, std::size_t Limit, std::size_t Count = 0, bool Reached = false>
constexpr std::size_t countValuesTaken() {
  constexpr bool taken = takes<T, AnyMember<AcceptAll>, Count>();
  if constexpr (Reached && !taken) {
    return Count - 1;
  } else if constexpr (Count == Limit) {
    return taken ? Count : 0;
  } else {
    return countValuesTaken<T, Limit, Count + 1, taken>();
  }
}

/// How many bases and members an aggregate has; 0 if that cannot be told, or is over the limit.
template <typename T>
constexpr std::size_t countElements() {
  constexpr std::size_t braces = countBraces<T>();
  if constexpr (takesBraces<T, braces>() && !takesBraces<T, braces, AnyMember<AcceptAll>>() &&
                !takesBraces<T, braces, AnyReference>()) {
    return braces;
  } else {
    // A member has no default constructor. Values count right unless there is an array, which parentheses refuse.
    constexpr std::size_t values = countValuesTaken<T, maxPlainMembers + 1>();
    constexpr bool exact = []<std::size_t... Each>(std::index_sequence<Each...>) {
      return requires { T((void(Each), AnyMember<AcceptAll>())...); } &&
             !requires { T{(void(Each), AnyMember<AcceptAll>())..., AnyReference()}; };
    }(std::make_index_sequence<values>());
    return exact && values <= maxPlainMembers ? values : 0;
  }
}

template <typename T, bool OnlyEmpty, std::size_t Count = 0>
constexpr std::size_t countBases() {
  constexpr std::size_t all = countElements<T>();
  using Base = AnyMember<AcceptBases<T, OnlyEmpty>>;
  if constexpr (Count < all) {
    if constexpr (takes<T, Base, Count + 1>() || takes<T, Base, Count + 1, all - Count - 1>()) {
      return countBases<T, OnlyEmpty, Count + 1>();
    }
  }
  return Count;
}

/// Not counting those of its bases.
template <typename T>
inline constexpr std::size_t memberCount = countElements<T>() - countBases<T, false>();

/// Calls `visit(members...)`, and returns a list of their declared types; nothing if one is a bit-field.
template <typename T, typename Visit>
constexpr auto bindMembers(T& object, Visit visit) {
  return Arity<memberCount<std::remove_const_t<T>>>::bind(object, visit);
}

struct IgnoreMembers {
  constexpr void operator()(auto&... /*members*/) const {}
};

template <typename T>
using MemberTypes = decltype(bindMembers(std::declval<T&>(), IgnoreMembers()));

template <typename... Types>
constexpr bool hasReference(TypeList<Types...>* /*list*/) {
  return (std::is_reference_v<Types> || ...);
}

/// Why the members of an aggregate are out of reach, if they are.
enum class Obstacle { None, Uncountable, Base, Union, BitField, Reference };

template <typename T>
constexpr Obstacle obstacleIn() {
  constexpr std::size_t count = countElements<T>();
  if constexpr (count == 0) {
    return Obstacle::Uncountable;
  } else if constexpr (countBases<T, false>() != countBases<T, true>()) {
    return Obstacle::Base;
  } else if constexpr (takes<T, AnyMember<AcceptAll>, count>() && !takes<T, AnyButUnion, count>()) {
    return Obstacle::Union;
  } else if constexpr (std::is_void_v<MemberTypes<T>>) {
    return Obstacle::BitField;
  } else {
    return hasReference(static_cast<MemberTypes<T>*>(nullptr)) ? Obstacle::Reference : Obstacle::None;
  }
}

/// An object that is never made, but whose members have addresses.
template <typename T>
union Unmade {
  constexpr Unmade() : nothing() {}
  constexpr ~Unmade() {}

  char nothing;
  T object;
};
template <typename T>
inline constexpr Unmade<T> unmade;

template <typename T>
consteval auto findMemberNames() {
  constexpr auto pointers = [] {
    std::array<MemberPointer, memberCount<T>> all{};
    bindMembers(unmade<T>.object, [&](auto&... members) { all = {MemberPointer{std::addressof(members)}...}; });
    return all;
  }();
  return [&]<std::size_t... Each>(std::index_sequence<Each...>) {
    return std::array{lastName(spellValues<pointers[Each]>())...};
  }(std::make_index_sequence<pointers.size()>());
}

template <typename T>
inline constexpr auto memberNames = findMemberNames<T>();

/// The names of some members, with commas between them.
template <typename T, std::size_t... Chosen>
inline constexpr auto joinedNames = [] {
  std::array<char, (1 + ... + (memberNames<T>[Chosen].size() + 1))> text{};
  std::size_t length = 0;
  for (const std::size_t index : std::array<std::size_t, sizeof...(Chosen)>{Chosen...}) {
    if (length > 0) text[length++] = ',';
    for (const char c : memberNames<T>[index]) text[length++] = c;
  }
  return text;
}();

/// Like `std::is_copy_constructible`, but not misled by a `vector<unique_ptr<T>>`, alone or inside plain structs.
template <int Depth = 4>
struct Copyable {
  template <typename T>
  static constexpr bool type() {
    if constexpr (!std::is_copy_constructible_v<T>) {
      return false;
    } else if constexpr (Depth == 0 || std::is_trivially_copyable_v<T>) {  // NOLINT(bugprone-branch-clone)
      return true;
    } else if constexpr (requires { typename T::mapped_type; }) {
      return Copyable<Depth - 1>::template type<typename T::mapped_type>();
    } else if constexpr (requires { typename T::value_type; }) {
      return Copyable<Depth - 1>::template type<typename T::value_type>();
    } else if constexpr (std::is_aggregate_v<T>) {
      return takes<T, AnyMember<Copyable<Depth - 1>>, countValuesTaken<T, maxPlainMembers>()>() ||
             !takes<T, AnyMember<AcceptAll>, countValuesTaken<T, maxPlainMembers>()>();
    } else {
      return true;
    }
  }
};

}  // namespace gesso::detail

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
