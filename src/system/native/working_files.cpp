#include "os/working_files.hpp"

#include "os/file.hpp"
#include "os/folder.hpp"

#include <fcntl.h>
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

bool writeNow(const Stream& stream, std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return true;
  return std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() && std::fflush(stream.get()) == 0;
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
  return writeNow(stream_, bytes) ? Result<void>() : cannotWrite(path_);
}

Result<ScratchFile> ScratchFile::beside(std::string_view destination) {
  ScratchFile file;
  file.path_ = joinPath(folderOf(destination), ".gesso-XXXXXX");
  file.destination_ = destination;
  const int descriptor = mkostemp(file.path_.data(), O_CLOEXEC);
  if (descriptor >= 0) file.stream_.reset(fdopen(descriptor, "wb"));
  if (!file.stream_) return cannotWrite(destination);
  return file;
}

ScratchFile::~ScratchFile() {
  if (stream_) std::remove(path_.c_str());
}

Result<void> ScratchFile::writeAt(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (fseeko(stream_.get(), offset, SEEK_SET) != 0 || !writeNow(stream_, bytes)) return cannotWrite(destination_);
  return {};
}

Result<void> ScratchFile::copyTo(std::string_view destination, std::span<const std::uint8_t> header) const {
  const Stream source(std::fopen(path_.c_str(), "rbe"));
  if (!source) return cannotWrite(destination);
  Result<AtomicFile> copy = AtomicFile::create(destination);
  if (!copy) return copy.error();
  if (!header.empty()) copy->write(header);
  std::vector<std::uint8_t> block(std::size_t{1} << 18);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), source.get())) {
    copy->write(std::span(block).first(size));
  }
  if (std::ferror(source.get())) return cannotWrite(destination);
  return copy->commit();
}

}  // namespace gesso::os
