#pragma once

// One number or string of a save, to text and back.

#include <gesso/sim/state/type.hpp>

#include "sim/core/utf8.hpp"

#include <string>

namespace gesso::detail {

/// With all of its digits; an enumerator by its name.
void appendNumber(std::string& text, const NumberType& type, const void* object);
void appendQuoted(std::string& text, std::string_view value);

inline constexpr std::string_view noSuchEnumerator = "its enum has no such enumerator";

struct ParseOutcome {
  const char* error = nullptr;
  bool rounded = false;  ///< Whether a `float` has lost digits.
};

/// Takes any text whose value the type can hold, such as "true" or "3.0" for an `int`.
ParseOutcome parseNumber(std::string_view text, const NumberType& type, void* object);
/// The cause of a failure, or null.
const char* parseQuoted(std::string_view text, std::string& value);

}  // namespace gesso::detail
