#pragma once

// What C++20 can find out about the members of a plain struct.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace gesso::detail {

inline constexpr std::size_t maxPlainMembers = 20;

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

template <typename T, typename Accept, std::size_t... Each>
constexpr bool takesInitializers(std::index_sequence<Each...> /*count*/) {
  return requires { T{(void(Each), AnyMember<Accept>{})...}; };
}

/// The most initialisers that the aggregate takes, up to `Limit`.
template <typename T, std::size_t Limit, std::size_t Count = 0, bool Reached = false>
constexpr std::size_t countMembers() {
  constexpr bool takes = takesInitializers<T, AcceptAll>(std::make_index_sequence<Count>());
  if constexpr (Reached && !takes) {
    return Count - 1;
  } else if constexpr (Count == Limit) {
    return Count;
  } else {
    return countMembers<T, Limit, Count + 1, takes>();
  }
}

template <typename T, typename Visit>
void visitMembers(T& object, Visit& visit) {
  constexpr std::size_t count = countMembers<T, maxPlainMembers + 1>();
  static_assert(count <= maxPlainMembers, "gesso: add GESSO_FIELDS(...) to this struct: it has too many members");
  // An error here means that the struct has a base class or a C array. Add GESSO_FIELDS(...) to it.
#define GESSO_BIND_MEMBERS(n, ...) \
  if constexpr (count == (n)) {    \
    auto& [__VA_ARGS__] = object;  \
    visit("", __VA_ARGS__);        \
  }
  GESSO_BIND_MEMBERS(1, a)
  GESSO_BIND_MEMBERS(2, a, b)
  GESSO_BIND_MEMBERS(3, a, b, c)
  GESSO_BIND_MEMBERS(4, a, b, c, d)
  GESSO_BIND_MEMBERS(5, a, b, c, d, e)
  GESSO_BIND_MEMBERS(6, a, b, c, d, e, f)
  GESSO_BIND_MEMBERS(7, a, b, c, d, e, f, g)
  GESSO_BIND_MEMBERS(8, a, b, c, d, e, f, g, h)
  GESSO_BIND_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  GESSO_BIND_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  GESSO_BIND_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  GESSO_BIND_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  GESSO_BIND_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  GESSO_BIND_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  GESSO_BIND_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  GESSO_BIND_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  GESSO_BIND_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  GESSO_BIND_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  GESSO_BIND_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  GESSO_BIND_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef GESSO_BIND_MEMBERS
}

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
      constexpr auto each = std::make_index_sequence<countMembers<T, 64>()>();
      return takesInitializers<T, Copyable<Depth - 1>>(each) || !takesInitializers<T, AcceptAll>(each);
    } else {
      return true;
    }
  }
};

}  // namespace gesso::detail
