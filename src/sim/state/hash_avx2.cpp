// This is compiled with -mavx2, so it may include no inline function that another file could share.

#include "sim/state/hash_avx2.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gesso::detail {

void addToHashWithAvx2(void* state, const void* bytes, std::size_t size) {
  XXH3_64bits_update(static_cast<XXH3_state_t*>(state), bytes, size);
}

}  // namespace gesso::detail
