#include "fuzz.hpp"
#include "saved_type.hpp"
#include "sim/state/encoder.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"

#include <cstring>

using namespace gesso;
using fuzzed::Save;

// The input is what follows the header, whose checksum random changes would never get right.
void fuzz(std::string_view input) {
  (void)restoreState<Save>(os::asBytes(input), "snapshot");
  std::vector<std::uint8_t> bytes = *snapshotState(Save());
  bytes.resize(detail::snapshotHeaderBytes);
  const std::uint64_t checksum = detail::hashBytes(input.data(), input.size());
  std::memcpy(&bytes[bytes.size() - sizeof checksum], &checksum, sizeof checksum);
  bytes.insert(bytes.end(), input.begin(), input.end());
  const Result<Save> save = restoreState<Save>(bytes, "snapshot");
  if (!save) return;
  const Result<Save> again = restoreState<Save>(*snapshotState(*save), "again");
  GESSO_ASSERT(hashState(*again) == hashState(*save), "a snapshot changed when it was written");
}
