#pragma once

// The numbers of a state, by their `Scalar`.

#include <gesso/sim/state/type.hpp>

#include <bit>
#include <cstring>
#include <type_traits>

namespace gesso::detail {

static_assert(std::endian::native == std::endian::little, "hashes and snapshots take numbers as they lie in memory");

/// Calls `use(Number())` with the type that `scalar` stands for.
template <typename Use>
auto withScalar(Scalar scalar, Use use) {
  switch (scalar) {
    case Scalar::Bool: return use(bool());  // NOLINT(bugprone-branch-clone): each is of another type.
    case Scalar::Int8: return use(std::int8_t());
    case Scalar::Uint8: return use(std::uint8_t());
    case Scalar::Int16: return use(std::int16_t());
    case Scalar::Uint16: return use(std::uint16_t());
    case Scalar::Int32: return use(std::int32_t());
    case Scalar::Uint32: return use(std::uint32_t());
    case Scalar::Int64: return use(std::int64_t());
    case Scalar::Uint64: return use(std::uint64_t());
    case Scalar::Float: return use(float());
    case Scalar::Double: break;
  }
  return use(double());
}

/// How a number is hashed and stored in a snapshot. Whole numbers are widened, as their sizes differ between platforms.
template <typename Number>
using Encoded =
    std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t,
                       std::conditional_t<sizeof(Number) == 1 || std::is_floating_point_v<Number>, Number,
                                          std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>>>;

inline std::size_t scalarBytes(Scalar scalar) {
  return withScalar(scalar, [](auto number) { return sizeof number; });
}
inline std::size_t encodedBytes(Scalar scalar) {
  return withScalar(scalar, [](auto number) { return sizeof(Encoded<decltype(number)>); });
}

template <typename Number>
Number readNumber(const void* from) {
  Number number;
  std::memcpy(&number, from, sizeof number);
  return number;
}

template <typename Number>
void writeNumber(void* to, Number number) {
  std::memcpy(to, &number, sizeof number);
}

/// Of a whole number or an enum. One over 2^63 wraps.
inline std::int64_t wholeValue(Scalar scalar, const void* from) {
  return withScalar(scalar, [&](auto number) { return static_cast<std::int64_t>(readNumber<decltype(number)>(from)); });
}

}  // namespace gesso::detail
