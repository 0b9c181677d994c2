#pragma once

// There is one sum for each byte of the pixels, which come in multiples of 16.

#include <cstdint>
#include <span>

namespace gesso {

void addToSums(std::span<const std::uint32_t> pixels, int times, std::uint16_t* sums);
/// Rounds each sum over `count` to the nearest whole number, and clears it.
void takeMeans(std::uint16_t* sums, int count, std::span<std::uint32_t> pixels);

}  // namespace gesso
