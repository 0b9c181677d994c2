#include <gif_lib.h>

#include <algorithm>

#include "canvas/image/codecs.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso::codec {
namespace {

struct Source {
  Bytes whole;
  std::size_t position = 0;
  bool ranOut = false;

  static int read(GifFileType* file, GifByteType* into, int wanted) {
    Source& source = *static_cast<Source*>(file->UserData);
    const std::size_t count = std::min<std::size_t>(wanted, source.whole.size() - source.position);
    std::ranges::copy(source.whole.subspan(source.position, count), into);
    source.position += count;
    source.ranOut |= count < static_cast<std::size_t>(wanted);
    return static_cast<int>(count);
  }

  Error failure(int code) const {
    const char* message = GifErrorString(code);
    return ranOut ? endsEarly(whole) : Error{message ? message : "it has no frame"};
  }
};

void close(GifFileType* file) { DGifCloseFile(file, nullptr); }

bool readExtension(GifFileType* file, GraphicsControlBlock& control) {
  int code = 0;
  GifByteType* block = nullptr;
  if (DGifGetExtension(file, &code, &block) == GIF_ERROR) return false;
  if (code == GRAPHICS_EXT_FUNC_CODE && block) DGifExtensionToGCB(block[0], block + 1, &control);
  while (block) {
    if (DGifGetExtensionNext(file, &block) == GIF_ERROR) return false;
  }
  return true;
}

bool seekFirstFrame(GifFileType* file, GraphicsControlBlock& control) {
  GifRecordType record = UNDEFINED_RECORD_TYPE;
  while (DGifGetRecordType(file, &record) == GIF_OK) {
    if (record == IMAGE_DESC_RECORD_TYPE) return DGifGetImageDesc(file) == GIF_OK;
    if (record != EXTENSION_RECORD_TYPE || !readExtension(file, control)) break;
  }
  return false;
}

bool readFrame(GifFileType* file, const ColorMapObject& palette, int transparentIndex, ImageData& image) {
  struct Pass {
    int firstRow;
    int step;
  };
  static constexpr Pass interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
  static constexpr Pass plain[] = {{0, 1}};
  const GifImageDesc& frame = file->Image;
  std::vector<GifPixelType> row(frame.Width);
  for (const Pass pass : frame.Interlace ? std::span<const Pass>(interlaced) : plain) {
    for (int y = pass.firstRow; y < frame.Height && frame.Width > 0; y += pass.step) {
      if (DGifGetLine(file, row.data(), frame.Width) == GIF_ERROR) return false;
      for (int x = 0; x < frame.Width; ++x) {
        if (row[x] == transparentIndex || row[x] >= palette.ColorCount) continue;
        const GifColorType& color = palette.Colors[row[x]];
        image.setPixel(frame.Left + x, frame.Top + y, {color.Red, color.Green, color.Blue});
      }
    }
  }
  return true;
}

}  // namespace

Result<ImageData> decodeGif(Bytes bytes) {
  Source source{bytes};
  int code = 0;
  const CPointer<GifFileType, close> file(DGifOpen(&source, Source::read, &code));
  if (!file) return source.failure(code);
  GraphicsControlBlock control{};
  control.TransparentColor = NO_TRANSPARENT_COLOR;
  if (!seekFirstFrame(file.get(), control)) return source.failure(file->Error);

  // Browsers enlarge a screen that is too small for its first frame.
  const GifImageDesc& frame = file->Image;
  const int width = std::max(file->SWidth, frame.Left + frame.Width);
  const int height = std::max(file->SHeight, frame.Top + frame.Height);
  if (const Result<void> size = checkImageSize(width, height); !size) return size.error();
  const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : file->SColorMap;
  if (!palette) return Error{"it has no colour table"};
  ImageData image(width, height);
  if (!readFrame(file.get(), *palette, control.TransparentColor, image)) return source.failure(file->Error);
  return image;
}

}  // namespace gesso::codec
