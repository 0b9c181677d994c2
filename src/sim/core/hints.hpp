#pragma once

// Hints for hot code, which compilers spell differently.

#if defined(_MSC_VER) && !defined(__clang__)
#define GESSO_NEVER_INLINE [[msvc::noinline]]
#define GESSO_FLATTEN [[msvc::flatten]]
#define GESSO_COLD
#define GESSO_UNROLL(times)
#else
#define GESSO_NEVER_INLINE [[gnu::noinline]]
#define GESSO_FLATTEN [[gnu::flatten]]
#define GESSO_COLD [[gnu::cold]]
#define GESSO_PRAGMA(text) _Pragma(#text)
#define GESSO_UNROLL(times) GESSO_PRAGMA(GCC unroll times)
#endif
