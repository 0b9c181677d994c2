#pragma once

#include <gesso/sim/core/assert.hpp>

#include <optional>
#include <string>
#include <utility>

namespace gesso {

/// Why something failed: one line that names the file, the place and the cause.
struct Error {
  std::string message{};
};

/// A value, or the error that kept it from being made. Reading the value of a failure stops the program with its
/// message.
template <typename T>
class [[nodiscard]] Result {
 public:
  /// A success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure.
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  /// Why it failed; an empty message if it did not.
  const Error& error() const { return error_; }

  T& operator*() & {
    require();
    return *value_;
  }
  const T& operator*() const& {
    require();
    return *value_;
  }
  T operator*() && { return std::move(**this); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  void require() const { GESSO_ASSERT(value_.has_value(), error_.message.c_str()); }

  std::optional<T> value_;
  Error error_;
};

/// Success (`return {};`) or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  /// A failure.
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  explicit operator bool() const { return !failed_; }
  /// Why it failed; an empty message if it did not.
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool failed_ = false;
};

}  // namespace gesso
