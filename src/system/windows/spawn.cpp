#include "system/windows/spawn.hpp"

#include "system/folder.hpp"
#include "system/native/primitives.hpp"

namespace gesso::os {
namespace {

/// Never in the working folder, and never a script, which would need a shell.
std::wstring findProgram(const std::string& name) {
  const std::wstring folders = widen(programFolder() + ';' + environmentVariable("PATH"));
  const std::wstring wide = widen(name);
  return textFrom([&](wchar_t* buffer, DWORD size) {
    return SearchPathW(folders.c_str(), wide.c_str(), L".exe", size, buffer, nullptr);
  });
}

/// Each variable ends in a NUL, and so does the whole. Of two with one name, the first counts.
std::wstring environmentWith(const std::vector<std::string>& variables) {
  std::wstring block;
  for (const std::string& variable : variables) block.append(widen(variable)) += L'\0';
  wchar_t* const own = GetEnvironmentStringsW();
  for (std::wstring_view each = own; !each.empty(); each = &each.back() + 2) block.append(each) += L'\0';
  FreeEnvironmentStringsW(own);
  return block + L'\0';
}

}  // namespace

DWORD spawn(PROCESS_INFORMATION& started, const std::string& program, const std::vector<std::string>& arguments,
            const std::vector<std::string>& variables, STARTUPINFOW& startup, DWORD flags) {
  const std::wstring file = findProgram(program);
  if (file.empty()) return ERROR_FILE_NOT_FOUND;
  startup.cb = sizeof startup;
  std::wstring line = quoteArguments(arguments);
  std::wstring environment = environmentWith(variables);
  const bool running =
      CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE, flags | CREATE_UNICODE_ENVIRONMENT,
                     environment.data(), nullptr, &startup, &started) != 0;
  return running ? 0 : GetLastError();
}

}  // namespace gesso::os
