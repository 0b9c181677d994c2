#include "system/windows/wide.hpp"

namespace gesso::os {

std::wstring widen(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view utf16) {
  std::string utf8(3 * utf16.size(), '\0');
  const int size = static_cast<int>(utf16.size());
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), size, utf8.data(), 3 * size, nullptr, nullptr));
  return utf8;
}

std::wstring systemPath(std::string_view utf8) {
  constexpr std::size_t longestPlainPath = MAX_PATH - 13;  // A folder must have room for a name of 8.3 characters.
  std::wstring given = widen(utf8);
  const std::wstring full =
      textFrom([&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(given.c_str(), size, buffer, nullptr); });
  if (full.size() <= longestPlainPath || full.starts_with(LR"(\\?\)")) return given;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::wstring quoteArguments(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    // Backslashes are doubled only before a quote.
    std::size_t backslashes = 0;
    for (const char c : argument) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widen(line);
}

}  // namespace gesso::os
