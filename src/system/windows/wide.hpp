#pragma once

// Between gesso's UTF-8 and the UTF-16 of Windows.

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>
#include <vector>

namespace gesso::os {

std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

/// The text from a call that takes a buffer and its size, and returns the length, or if that is larger the size that it
/// needs. Empty if the call fails.
template <typename Call>
std::wstring textFrom(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  DWORD length = 0;
  while ((length = call(text.data(), static_cast<DWORD>(text.size()))) >= text.size())
    text.resize(2 * std::size_t{length});
  text.resize(length);
  return text;
}

/// A path as the system's calls take it, however long it is.
std::wstring systemPath(std::string_view utf8);

/// Arguments as one line, which a program's start-up code takes apart again.
std::wstring quoteArguments(const std::vector<std::string>& arguments);

}  // namespace gesso::os
