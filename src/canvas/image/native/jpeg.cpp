#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include <jerror.h>

#include <csetjmp>
#include <cstdlib>
#include <cstring>

#include "canvas/image/codecs.hpp"

namespace gesso::codec {
namespace {

/// Each scan of a progressive file is a pass over the whole image. Encoders write about ten.
constexpr int maxScans = 100;
constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;

/// libjpeg reports errors by a long jump, so `attempt` runs only code that has nothing to destroy.
class Decoder {
 public:
  explicit Decoder(Bytes bytes) : bytes_(bytes) {
    info_.err = jpeg_std_error(&errors_);
    info_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = [](j_common_ptr info, int) {
      // After this warning libjpeg would make up the rest of the picture. Others are about harmless quirks.
      if (info->err->msg_code == JWRN_HIT_MARKER) fail(info);
      if (info->err->msg_code == JWRN_JPEG_EOF) of(info).reachedEnd_ = true;
    };
    progress_.progress_monitor = [](j_common_ptr info) {
      if (of(info).info_.input_scan_number > maxScans) fail(info);
    };
  }
  ~Decoder() {
    std::free(profile_);
    jpeg_destroy_decompress(&info_);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  Result<ImageData> decode() {
    if (!attempt([&] { readHeader(); })) return error();
    if (const Result<void> size = checkImageSize(info_.image_width, info_.image_height); !size) return size.error();
    // Huffman coding spends at least one bit on each 8 x 8 block.
    const std::size_t leastBytes = std::size_t{info_.image_width} * info_.image_height / 64 / 8;
    if (!info_.arith_code && bytes_.size() < leastBytes) return endsEarly(bytes_);

    ImageData image(static_cast<int>(info_.image_width), static_cast<int>(info_.image_height));
    if (!attempt([&] { readPixels(image.data().data()); })) return error();
    const Stored stored = info_.out_color_space == JCS_CMYK ? Stored::Ink
                          : info_.num_components == 1       ? Stored::Gray
                                                            : Stored::Rgb;
    if (!convertToSrgb(image, stored, {profile_, profileSize_}, bytes_) && stored == Stored::Ink)
      inkToLight(image.data());
    return applyExifOrientation(std::move(image), exif());
  }

 private:
  static Decoder& of(j_common_ptr info) { return *static_cast<Decoder*>(info->client_data); }
  static void fail(j_common_ptr info) { std::longjmp(of(info).escape_, 1); }

  template <typename Action>
  bool attempt(const Action& action) {
    if (setjmp(escape_) != 0) return false;
    action();
    return true;
  }

  Error error() {
    if (info_.input_scan_number > maxScans) return {"it has over " + std::to_string(maxScans) + " scans"};
    if (reachedEnd_) return endsEarly(bytes_);
    char message[JMSG_LENGTH_MAX];
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), message);
    return {message};
  }

  void readHeader() {
    jpeg_create_decompress(&info_);
    info_.progress = &progress_;
    jpeg_mem_src(&info_, bytes_.data(), bytes_.size());
    jpeg_save_markers(&info_, exifMarker, 0xffff);
    jpeg_save_markers(&info_, profileMarker, 0xffff);
    jpeg_read_header(&info_, TRUE);
    jpeg_read_icc_profile(&info_, &profile_, &profileSize_);
  }

  void readPixels(std::uint8_t* pixels) {
    if (info_.out_color_space != JCS_CMYK) info_.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&info_);
    while (info_.output_scanline < info_.output_height) {
      JSAMPROW row = pixels + std::size_t{4} * info_.output_width * info_.output_scanline;
      jpeg_read_scanlines(&info_, &row, 1);
    }
  }

  /// Like browsers, takes CMYK to be stored inverted, as Photoshop writes it.
  static void inkToLight(std::span<std::uint8_t> pixels) {
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
      for (std::size_t channel = i; channel < i + 3; ++channel)
        pixels[channel] = (pixels[channel] * pixels[i + 3] + 127) / 255;
      pixels[i + 3] = 255;
    }
  }

  Bytes exif() const {
    for (jpeg_saved_marker_ptr marker = info_.marker_list; marker; marker = marker->next) {
      if (marker->data_length > 6 && std::memcmp(marker->data, "Exif\0", 5) == 0) {
        return {marker->data, marker->data_length};
      }
    }
    return {};
  }

  Bytes bytes_;
  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  JOCTET* profile_ = nullptr;
  unsigned profileSize_ = 0;
  bool reachedEnd_ = false;
};

}  // namespace

Result<ImageData> decodeJpeg(Bytes bytes) { return Decoder(bytes).decode(); }

}  // namespace gesso::codec
