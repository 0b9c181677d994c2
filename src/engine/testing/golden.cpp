#include "engine/testing/golden.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include <algorithm>
#include <cstdlib>

namespace gesso {
namespace {

struct Comparison {
  ImageData diff;  ///< Pixels beyond the tolerance in red, over a pale ghost of the picture.
  std::int64_t different = 0;
  int worst = 0;
};

Comparison compare(const ImageData& actual, const ImageData& golden, int tolerance) {
  Comparison result{ImageData(actual.width(), actual.height())};
  for (int y = 0; y < actual.height(); ++y) {
    for (int x = 0; x < actual.width(); ++x) {
      const Color a = actual.pixel(x, y);
      const Color b = golden.pixel(x, y);
      const int distance =
          std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
      const auto pale = static_cast<std::uint8_t>(192 + (a.r + a.g + a.b) / 12);
      result.diff.setPixel(x, y, distance > tolerance ? Color(255, 0, 0) : Color(pale, pale, pale));
      result.different += distance > tolerance;
      result.worst = std::max(result.worst, distance);
    }
  }
  return result;
}

std::string sizeText(const ImageData& image) {
  return std::to_string(image.width()) + " x " + std::to_string(image.height());
}

}  // namespace

Result<void> compareWithGolden(const ImageData& actual, std::string_view path, const GoldenOptions& options) {
  const char* const update = std::getenv("GESSO_UPDATE_GOLDEN");
  if (update && std::string_view(update) == "1") return savePng(actual, path);

  const auto keep = [&](const ImageData& pixels, const char* ending) {
    const std::string name = std::string(path.substr(0, path.size() - (path.ends_with(".png") ? 4 : 0))) + ending;
    const Result<void> saved = savePng(pixels, name);
    return "; " + (saved ? "see " + name : saved.error().message);
  };
  const Result<Image> loaded = loadImage(path);
  if (!loaded) {
    return Error{loaded.error().message + keep(actual, ".actual.png") + "; GESSO_UPDATE_GOLDEN=1 accepts that picture"};
  }
  const ImageData golden = loaded->toImageData();
  const Comparison found = compare(actual, golden, options.tolerance);
  std::string cause;
  if (sizeText(golden) != sizeText(actual)) {
    cause = "is " + sizeText(golden) + ", but the picture is " + sizeText(actual);
  } else if (found.different > options.differentPixels) {
    cause = std::to_string(found.different) + " pixels differ, by up to " + std::to_string(found.worst) + " levels";
  } else {
    return {};
  }
  cause += keep(actual, ".actual.png");
  return Error{std::string(path) + ": " + cause + keep(found.diff, ".diff.png")};
}

}  // namespace gesso
