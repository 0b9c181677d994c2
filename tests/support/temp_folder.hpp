#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace gesso::test {

/// An empty folder that is removed, with all in it, when the object goes.
class TempFolder {
 public:
  TempFolder() : path_(std::filesystem::temp_directory_path() / "gesso-test-XXXXXX") {
    if (!mkdtemp(path_.data())) std::abort();
  }
  ~TempFolder() { std::filesystem::remove_all(path_); }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + '/' + std::string(name); }

  /// Creates a file and its folders, and gives its path.
  std::string write(std::string_view name, std::string_view contents) const {
    std::string file = *this / name;
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
  }

  std::string read(std::string_view name) const {
    std::ostringstream contents;
    contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
    return contents.str();
  }

  std::set<std::string> names() const {
    std::set<std::string> all;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) all.insert(entry.path().filename());
    return all;
  }

 private:
  std::string path_;
};

}  // namespace gesso::test
