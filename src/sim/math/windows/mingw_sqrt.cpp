// MinGW's sqrt rounds twice, and so misses by one bit on about one number in 4,000. Unoptimised code calls it, a game's
// own included. The linker comes to gesso before MinGW's library, so this takes its place.

#if defined(__MINGW32__) && defined(__SSE2__)

#include <emmintrin.h>

extern "C" double sqrt(double x) {
  const __m128d value = _mm_set_sd(x);
  return _mm_cvtsd_f64(_mm_sqrt_sd(value, value));
}

#endif
