#include "engine/host/export_run.hpp"

namespace gesso {

Result<void> exportRun(GameRun& /*run*/) { return Error{"a browser cannot export; export a recording natively"}; }

Result<void> checkExportHadItsAssets(const CommandLine& /*line*/) { return {}; }

}  // namespace gesso
