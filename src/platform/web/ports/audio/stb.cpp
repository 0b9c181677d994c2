// The body of stb_vorbis, which a native build takes from a library.

#define STB_VORBIS_NO_STDIO
#include <stb_vorbis.h>
