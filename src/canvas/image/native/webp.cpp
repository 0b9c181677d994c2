#include <webp/decode.h>
#include <webp/demux.h>

#include "canvas/image/codecs.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso::codec {
namespace {

Error failure(VP8StatusCode status, Bytes bytes) {
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) return endsEarly(bytes);
  return {status == VP8_STATUS_UNSUPPORTED_FEATURE ? "it uses an unsupported feature" : "its data is damaged"};
}

VP8StatusCode decodeInto(ImageData& image, int left, int top, Bytes picture) {
  WebPDecoderConfig config;
  WebPInitDecoderConfig(&config);
  const std::span<std::uint8_t> pixels =
      image.data().subspan((static_cast<std::size_t>(top) * image.width() + left) * 4);
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {.rgba = pixels.data(), .stride = image.width() * 4, .size = pixels.size()};
  return WebPDecode(picture.data(), picture.size(), &config);
}

/// The demuxer has checked that the frame lies within the image.
VP8StatusCode decodeFirstFrame(ImageData& image, Bytes bytes) {
  const WebPData data{bytes.data(), bytes.size()};
  const CPointer<WebPDemuxer, WebPDemuxDelete> demuxer(WebPDemux(&data));
  WebPIterator frame;
  if (!demuxer || !WebPDemuxGetFrame(demuxer.get(), 1, &frame)) return VP8_STATUS_BITSTREAM_ERROR;
  const VP8StatusCode status =
      decodeInto(image, frame.x_offset, frame.y_offset, {frame.fragment.bytes, frame.fragment.size});
  WebPDemuxReleaseIterator(&frame);
  return status;
}

Bytes profileOf(Bytes bytes) {
  const WebPData data{bytes.data(), bytes.size()};
  const CPointer<WebPDemuxer, WebPDemuxDelete> demuxer(WebPDemux(&data));
  WebPChunkIterator chunk;
  return demuxer && WebPDemuxGetChunk(demuxer.get(), "ICCP", 1, &chunk) ? Bytes(chunk.chunk.bytes, chunk.chunk.size)
                                                                        : Bytes();
}

}  // namespace

Result<ImageData> decodeWebp(Bytes bytes) {
  WebPBitstreamFeatures features;
  VP8StatusCode status = WebPGetFeatures(bytes.data(), bytes.size(), &features);
  if (status != VP8_STATUS_OK) return failure(status, bytes);
  if (const Result<void> size = checkImageSize(features.width, features.height); !size) return size.error();
  ImageData image(features.width, features.height);
  status = features.has_animation ? decodeFirstFrame(image, bytes) : decodeInto(image, 0, 0, bytes);
  if (status != VP8_STATUS_OK) return failure(status, bytes);
  convertToSrgb(image, Stored::Rgb, profileOf(bytes), bytes);
  return image;
}

}  // namespace gesso::codec
