#include "fuzz.hpp"
#include "saved_type.hpp"

using fuzzed::Save;

void fuzz(std::string_view input) {
  const gesso::Result<Save> save = gesso::deserializeState<Save>(input, "save");
  if (!save) return;
  const gesso::Result<Save> again = gesso::deserializeState<Save>(gesso::serializeState(*save), "again");
  GESSO_ASSERT(gesso::hashState(*again) == gesso::hashState(*save), "a save changed when it was written");
}
