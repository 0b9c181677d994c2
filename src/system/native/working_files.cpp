#include "system/working_files.hpp"

#include "system/file.hpp"
#include "system/native/streams.hpp"

#include <cerrno>

namespace gesso::os {
namespace {

Error cannotWrite(std::string_view path) { return fileError(path, "write", errno); }

bool writeNow(const Stream& stream, std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return true;
  return std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() && std::fflush(stream.get()) == 0;
}

}  // namespace

Result<void> checkWritable(std::string_view path) {
  // Opening a pipe just to try it would end its reader's input.
  if (kindOf(path) == FileKind::Pipe) return {};
  const Result<AtomicFile> file = AtomicFile::create(path);
  return file ? Result<void>() : file.error();
}

Result<GrowingFile> GrowingFile::create(std::string_view path, std::span<const std::uint8_t> start) {
  if (const Result<void> written = writeFile(path, start); !written) return written.error();
  Stream stream(openStream(path, OpenMode::Append));
  if (!stream) return cannotWrite(path);
  return GrowingFile(std::string(path), std::move(stream));
}

Result<void> GrowingFile::append(std::span<const std::uint8_t> bytes) {
  return writeNow(stream_, bytes) ? Result<void>() : cannotWrite(path_);
}

Result<ScratchFile> ScratchFile::beside(std::string_view destination) {
  ScratchFile file;
  file.destination_ = destination;
  file.stream_.reset(createBeside(destination, OpenMode::CreatePrivate, file.path_));
  if (!file.stream_) return cannotWrite(destination);
  return file;
}

ScratchFile::~ScratchFile() {
  if (!stream_) return;
  stream_.reset();
  deleteFile(path_);
}

Result<void> ScratchFile::writeAt(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (!seekStream(stream_.get(), offset) || !writeNow(stream_, bytes)) return cannotWrite(destination_);
  return {};
}

Result<void> ScratchFile::copyTo(std::string_view destination, std::span<const std::uint8_t> header) const {
  const Stream source(openStream(path_, OpenMode::Read));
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
