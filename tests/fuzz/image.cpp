#include <gesso/canvas/image/image_file.hpp>

#include "fuzz.hpp"
#include "system/file.hpp"

void fuzz(std::string_view input) {
  const gesso::Result<gesso::ImageData> pixels = gesso::decodeImageData(gesso::os::asBytes(input), "input");
  GESSO_ASSERT(!pixels || gesso::checkImageSize(pixels->width(), pixels->height()), "an image has an invalid size");
}
