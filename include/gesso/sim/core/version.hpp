#pragma once

namespace gesso {

/// The version of the library, as "MAJOR.MINOR.PATCH".
const char* version();

}  // namespace gesso
