#include "os/read_log.hpp"

#include <sys/stat.h>

#include <utility>

namespace gesso::os {
namespace {

thread_local ReadLog* current = nullptr;

}  // namespace

FileStamp FileStamp::of(std::string_view path) {
  FileStamp stamp{std::string(path)};
  struct stat status{};
  if (stat(stamp.path.c_str(), &status) != 0) return stamp;
  stamp.size = status.st_size;
  // Unlike the time of modification, this one moves even when a copy keeps the old dates.
  stamp.changedNanoseconds = std::int64_t{status.st_ctim.tv_sec} * 1'000'000'000 + status.st_ctim.tv_nsec;
  stamp.identity = status.st_ino;
  return stamp;
}

ReadLog::ReadLog() : outer_(std::exchange(current, this)) {}

ReadLog::~ReadLog() { current = outer_; }

void ReadLog::note(std::string_view path) {
  if (current) current->files_.push_back(FileStamp::of(path));
}

}  // namespace gesso::os
