#include "system/user_files.hpp"

#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/windows/wide.hpp"

#include <shlobj.h>

#include <algorithm>

namespace gesso::os {

std::string userDataFolder() {
  if (const std::string set = environmentVariable("APPDATA"); !set.empty()) return toUtf8(toPath(set));
  wchar_t* known = nullptr;
  const bool found = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_RoamingAppData, KF_FLAG_CREATE, nullptr, &known));
  std::string folder = found ? toUtf8(known) : ".";
  CoTaskMemFree(known);
  return folder;
}

bool exists(const std::string& path) {
  if (GetFileAttributesW(systemPath(path).c_str()) != INVALID_FILE_ATTRIBUTES) return true;
  const DWORD cause = GetLastError();
  return cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
}

// As listed in "Naming Files, Paths, and Namespaces", in Microsoft's documentation.
bool isReservedName(std::string_view name) {
  if (name.ends_with('.') || name.ends_with(' ')) return true;
  std::wstring stem = widen(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(L' ') + 1);
  CharUpperW(stem.data());
  constexpr std::wstring_view devices[] = {L"CON", L"PRN", L"AUX", L"NUL", L"CONIN$", L"CONOUT$"};
  const bool port = stem.size() == 4 && (stem.starts_with(L"COM") || stem.starts_with(L"LPT")) &&
                    stem.find_first_of(L"0123456789\u00b9\u00b2\u00b3") == 3;
  return port || std::ranges::count(devices, stem) > 0;
}

bool isOtherSpelling(const std::string& path) {
  const std::wstring name = toPath(path).filename();
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW(systemPath(path).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  return name != found.cFileName && CompareStringOrdinal(name.c_str(), -1, found.cFileName, -1, TRUE) == CSTR_EQUAL;
}

// A folder cannot be locked, so this is a mutex that is named after it.
FolderLock::FolderLock(const std::string& path) {
  const std::string name = "gesso-" + std::to_string(std::hash<std::string>()(realPath(path).value_or(path)));
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, widen(name).c_str());
  if (!mutex) return;
  // A program that was stopped while it held the lock must not stop this one for good.
  refused_ = WaitForSingleObject(mutex, 2000) == WAIT_TIMEOUT;
  handle_ = HandleToLong(mutex);
}

FolderLock::~FolderLock() {
  if (handle_ == -1) return;
  ReleaseMutex(LongToHandle(handle_));
  CloseHandle(LongToHandle(handle_));
}

}  // namespace gesso::os
