#include "dev/watcher.hpp"

#include "system/folder.hpp"
#include "system/native/primitives.hpp"

#include <algorithm>
#include <utility>

namespace gesso::tool {
namespace {

std::string_view fileNameIn(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isScratch(std::string_view name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name.ends_with(".tmp");
}

}  // namespace

bool isCMakeFile(std::string_view path) { return fileNameIn(path) == "CMakeLists.txt" || path.ends_with(".cmake"); }

bool isSourceFile(std::string_view path) {
  constexpr std::string_view endings[] = {".c",   ".cc",  ".cpp", ".cxx", ".h",   ".hh",
                                          ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"};
  const bool isCode = std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
  return (isCode || isCMakeFile(path)) && !isScratch(fileNameIn(path));
}

void Watcher::scan(const std::string& folder, bool allFiles, int depth, Stamps& files) {
  constexpr int deepest = 32;  // A link may lead back up.
  if (depth > deepest || folders_.size() + files.size() > maxFiles) return;
  if (depth > 0 && os::isFile(os::joinPath(folder, "CMakeCache.txt"))) return;
  folders_.push_back(os::FileStamp::of(folder));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(os::toPath(folder), error); entry != end(entry);
       entry.increment(error)) {
    const std::string path = os::toUtf8(entry->path());
    const std::string_view name = fileNameIn(path);
    std::error_code unknown;
    if (isScratch(name)) continue;
    if (!entry->is_directory(unknown)) {
      if (allFiles || isSourceFile(name)) files[path] = os::FileStamp::of(path);
    } else if (allFiles || (!entry->is_symlink(unknown) && name != "node_modules" && name != "build-dev")) {
      scan(path, allFiles, depth + 1, files);
    }
  }
}

void Watcher::add(std::vector<std::string> files, std::string assets) {
  if (files == others_ && assets == assets_) return;
  others_ = std::move(files);
  assets_ = std::move(assets);
  Stamps added;
  for (const std::string& path : others_) added[path] = os::FileStamp::of(path);
  if (!assets_.empty()) scan(assets_, true, 0, added);
  files_.merge(added);
}

Result<std::set<std::string>> Watcher::changes() {
  const auto hasChanged = [](const os::FileStamp& stamp) { return os::FileStamp::of(stamp.path) != stamp; };
  // Twice, since a second change within one tick of the disk's clock would leave the same date.
  if (std::ranges::any_of(folders_, hasChanged)) listings_ = 2;
  Stamps now;
  if (listings_ > 0) {
    --listings_;
    folders_.clear();
    scan(project_, false, 0, now);
    if (!assets_.empty()) scan(assets_, true, 0, now);
    for (const std::string& path : others_) now[path] = os::FileStamp::of(path);
    if (folders_.size() + now.size() > maxFiles) {
      return Error{project_ + ": has over 100,000 folders, sources and assets, which is too many to watch"};
    }
  } else {
    for (const auto& [path, stamp] : files_) now.emplace_hint(now.end(), path, os::FileStamp::of(path));
  }

  std::set<std::string> changed;
  for (const auto& [path, stamp] : now) {
    const auto before = files_.extract(path);
    if (!before || before.mapped() != stamp) changed.insert(path);
  }
  for (const auto& [path, stamp] : files_) changed.insert(path);
  files_ = std::move(now);
  if (!std::exchange(begun_, true)) changed.clear();
  return changed;
}

}  // namespace gesso::tool
