#include "canvas/trace/image_store.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include "canvas/encoding/data_url.hpp"
#include "system/file.hpp"

namespace gesso::trace {
namespace {

constexpr std::size_t maxRecentImages = 256;
constexpr std::int64_t maxRecentPixels = 16 << 20;

std::int64_t pixelsIn(const Image& image) { return std::int64_t{image.width()} * image.height(); }

}  // namespace

int ImageStore::add(const Image& image) {
  for (const auto& [known, number] : recent_) {
    if (known == image) return number;
  }
  while (recent_.size() == maxRecentImages || recentPixels_ > maxRecentPixels) {
    recentPixels_ -= pixelsIn(recent_.back().first);
    recent_.pop_back();
  }
  recentPixels_ += pixelsIn(image);
  return recent_.emplace_front(image, add(image.toImageData())).second;
}

int ImageStore::add(const ImageData& pixels) {
  const std::size_t hash = std::hash<std::string_view>()(os::asText(pixels.data()));
  const auto [entry, isNew] = numbers_.try_emplace({pixels.width(), pixels.height(), hash}, size());
  const int number = entry->second;
  if (!isNew) return number;

  totalPixels_ += std::int64_t{pixels.width()} * pixels.height();
  if (!waiting_) waiting_.reset(std::tmpfile());
  const std::string member =
      (number == 0 ? "\n\"" : ",\n\"") + std::to_string(number) + "\":\"" + pngDataUrl(encodePng(pixels)) + '"';
  failed_ |= !waiting_ || std::fwrite(member.data(), 1, member.size(), waiting_.get()) != member.size();
  return number;
}

bool ImageStore::writeTo(const std::function<void(std::string_view)>& write) {
  if (!waiting_ || failed_) return !failed_;
  if (std::fseek(waiting_.get(), 0, SEEK_SET) != 0) return false;
  char piece[16384];
  while (const std::size_t size = std::fread(piece, 1, sizeof piece, waiting_.get())) write({piece, size});
  return !std::ferror(waiting_.get());
}

}  // namespace gesso::trace
