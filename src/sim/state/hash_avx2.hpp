#pragma once

#include <cstddef>

namespace gesso::detail {

/// `XXH3_64bits_update`, compiled for AVX2 on x86-64. It gives the same hash in under half the time.
void addToHashWithAvx2(void* state, const void* bytes, std::size_t size);

}  // namespace gesso::detail
