#pragma once

#include "canvas/context/canvas_access.hpp"
#include "canvas/trace/image_store.hpp"

namespace gesso::trace {

/// Appends one call to `json`. Its images must not be empty, and its gradients and patterns must be valid.
void encodeCall(std::string_view name, std::span<const CallArgument> arguments, ImageStore& images, std::string& json);

}  // namespace gesso::trace
