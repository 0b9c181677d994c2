#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>
#include <string>

namespace gesso::test {

/// MinGW would not take a plain string as UTF-8.
inline std::filesystem::path pathOf(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

/// False on Windows, where only an administrator may make links.
inline bool makeLink([[maybe_unused]] const std::string& target, [[maybe_unused]] const std::string& link) {
#ifdef _WIN32
  return false;
#else
  std::filesystem::create_symlink(target, link);
  return true;
#endif
}

/// An empty value removes it.
inline void setVariable(const char* name, const std::string& value) {
#ifdef _WIN32
  _putenv_s(name, value.c_str());
#else
  value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
#endif
}

/// An empty folder that is removed, with all in it, when the object goes.
class TempFolder {
 public:
  TempFolder() {
    const std::filesystem::path within = std::filesystem::canonical(std::filesystem::temp_directory_path());
    do {
      path_ = (within / ("gesso-test-" + std::to_string(std::random_device()()))).generic_string();
    } while (!std::filesystem::create_directory(path_));
  }
  ~TempFolder() { std::filesystem::remove_all(path_); }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + '/' + std::string(name); }

  /// Creates a file and its folders, and gives its path.
  std::string write(std::string_view name, std::string_view contents) const {
    std::string file = *this / name;
    std::filesystem::create_directories(pathOf(file).parent_path());
    std::ofstream(pathOf(file), std::ios::binary) << contents;
    return file;
  }

  std::string read(std::string_view name) const {
    std::ostringstream contents;
    contents << std::ifstream(pathOf(*this / name), std::ios::binary).rdbuf();
    return contents.str();
  }

  std::set<std::string> names() const {
    std::set<std::string> all;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      const std::u8string name = entry.path().filename().u8string();
      all.emplace(name.begin(), name.end());
    }
    return all;
  }

 private:
  std::string path_;
};

}  // namespace gesso::test
