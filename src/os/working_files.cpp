#include "os/working_files.hpp"

#include "os/file.hpp"
#include "os/folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace gesso::os {
namespace {

Error cannotWrite(std::string_view path) {
  const char* const cause = std::strerror(errno);
  return {std::string(path) + ": cannot write: " + cause};
}

}  // namespace

Result<void> checkWritable(std::string_view path) {
  // Opening a pipe just to try it would end its reader's input.
  if (struct stat status = {}; stat(std::string(path).c_str(), &status) == 0 && S_ISFIFO(status.st_mode)) return {};
  const Result<AtomicFile> file = AtomicFile::create(path);
  return file ? Result<void>() : file.error();
}

Result<GrowingFile> GrowingFile::create(std::string_view path, std::span<const std::uint8_t> start) {
  if (const Result<void> written = writeFile(path, start); !written) return written.error();
  std::string name(path);
  Stream stream(std::fopen(name.c_str(), "abe"));
  if (!stream) return cannotWrite(path);
  return GrowingFile(std::move(name), std::move(stream));
}

Result<void> GrowingFile::append(std::span<const std::uint8_t> bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size();
  if (!written || std::fflush(stream_.get()) != 0) return cannotWrite(path_);
  return {};
}

Result<ScratchFile> ScratchFile::beside(std::string_view destination) {
  std::string path = joinPath(folderOf(destination), ".gesso-XXXXXX");
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return cannotWrite(destination);
  close(descriptor);
  return ScratchFile(std::move(path));
}

ScratchFile::~ScratchFile() {
  if (!path_.empty()) std::remove(path_.c_str());
}

Result<void> ScratchFile::copyTo(std::string_view destination) const {
  const Stream source(std::fopen(path_.c_str(), "rbe"));
  if (!source) return cannotWrite(destination);
  Result<AtomicFile> copy = AtomicFile::create(destination);
  if (!copy) return copy.error();
  std::vector<std::uint8_t> block(std::size_t{1} << 18);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), source.get())) {
    copy->write(std::span(block).first(size));
  }
  if (std::ferror(source.get())) return cannotWrite(destination);
  return copy->commit();
}

}  // namespace gesso::os
