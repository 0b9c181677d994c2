#include "engine/host/film_flags.hpp"

namespace gesso {

void declareFilmFlags(std::vector<FlagRule>& /*rules*/, const RunOptions& /*options*/, CommandLine& /*line*/) {}
Result<void> settleFilmFlags(CommandLine& /*line*/) { return {}; }

}  // namespace gesso
