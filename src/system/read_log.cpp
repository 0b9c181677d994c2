#include "system/read_log.hpp"

#include <utility>

namespace gesso::os {
namespace {

thread_local ReadLog* current = nullptr;

}  // namespace

ReadLog::ReadLog() : outer_(std::exchange(current, this)) {}

ReadLog::~ReadLog() { current = outer_; }

void ReadLog::note(std::string_view path) {
  if (current) current->files_.push_back(FileStamp::of(path));
}

}  // namespace gesso::os
