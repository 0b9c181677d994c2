#pragma once

// Each fills `into` and gives the size, which is all of `into` if there is more. An error says what the data is.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <span>

namespace gesso {

/// For zlib and gzip alike.
Result<std::size_t> inflateInto(std::span<const std::uint8_t> packed, std::span<std::uint8_t> into);
Result<std::size_t> unzstdInto(std::span<const std::uint8_t> packed, std::span<std::uint8_t> into);

inline Error damagedData() { return {"is damaged or cut short"}; }

}  // namespace gesso
