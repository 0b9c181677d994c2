#pragma once

#include <gesso/sim/pool/pool.hpp>

namespace gesso {

/// A pool by its slots.
struct PoolAccess {
  template <typename T>
  static detail::Loans& loans(const Pool<T>& pool) {
    return pool.loans_;
  }
  /// Of each slot; 0 while it is free.
  template <typename T>
  static const std::vector<std::uint64_t>& generations(const Pool<T>& pool) {
    return pool.generations_;
  }
};

}  // namespace gesso
