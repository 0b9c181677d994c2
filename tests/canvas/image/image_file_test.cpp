#include <gmock/gmock.h>
#include <webp/encode.h>
#include <zlib.h>
#include <gesso/canvas/image/image_file.hpp>

#include <jpeglib.h>
#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include "support/temp_folder.hpp"
#include "system/file.hpp"

namespace gesso {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr Color red(255, 0, 0);
constexpr Color green(0, 255, 0);
constexpr Color blue(0, 0, 255);
constexpr Color white(255, 255, 255);
constexpr Color clear(0, 0, 0, 0);

Result<ImageData> decode(std::string_view file) { return decodeImageData(os::asBytes(file), "file"); }

/// The pixels row by row, as the initial of each one's colour, with "." for transparent.
std::string sketch(const ImageData& image, int step = 1) {
  std::string rows;
  for (int y = step / 2; y < image.height(); y += step) {
    if (!rows.empty()) rows += '/';
    for (int x = step / 2; x < image.width(); x += step) {
      const Color c = image.pixel(x, y);
      rows += c.a == 0 ? '.' : "krgybmcw"[(c.r > 127) + 2 * (c.g > 127) + 4 * (c.b > 127)];
    }
  }
  return rows;
}

ImageData quarters(Color last = white) {
  const Color colors[2][2] = {{red, green}, {blue, last}};
  ImageData image(64, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 64; ++x) image.setPixel(x, y, colors[y / 16][x / 32]);
  }
  return image;
}

std::string little(std::uint32_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

std::string big(std::uint32_t value, int size) {
  const std::string bytes = little(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

std::string png(const ImageData& image) { return std::string(os::asText(encodePng(image))); }

std::string pngClaiming(std::uint32_t width, std::uint32_t height) {
  std::string file = png(quarters()).replace(16, 8, big(width, 4) + big(height, 4));
  return file.replace(29, 4, big(crc32(0, os::asBytes(file).data() + 12, 17), 4));
}

std::string jpeg(ImageData image, J_COLOR_SPACE space = JCS_EXT_RGBA, bool progressive = false,
                 const std::string& exif = "") {
  jpeg_compress_struct info{};
  jpeg_error_mgr errors{};
  info.err = jpeg_std_error(&errors);
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = image.width();
  info.image_height = image.height();
  info.input_components = 4;
  info.in_color_space = space;
  jpeg_set_defaults(&info);
  if (progressive) jpeg_simple_progression(&info);
  jpeg_start_compress(&info, TRUE);
  if (!exif.empty()) jpeg_write_marker(&info, JPEG_APP0 + 1, os::asBytes(exif).data(), exif.size());
  for (int y = 0; y < image.height(); ++y) {
    JSAMPROW row = &image.data()[4 * y * image.width()];
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

std::string webp(const ImageData& image) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      WebPEncodeLosslessRGBA(image.data().data(), image.width(), image.height(), image.width() * 4, &bytes);
  std::string file(bytes, bytes + size);
  WebPFree(bytes);
  return file;
}

/// Four colours, of which the last is transparent. A clear code before each pixel keeps every code three bits long.
std::string gif(int screenWidth, int screenHeight, int left, int width, bool interlaced, std::string_view indices) {
  std::uint64_t bits = 0;
  int count = 0;
  for (const char index : indices) bits |= std::uint64_t(4 | (index - '0') << 3) << 6 * count++;
  bits |= std::uint64_t{5} << 6 * count;
  return "GIF89a" + little(screenWidth, 2) + little(screenHeight, 2) + "\x81\0\0\xff\0\0\0\xff\0\0\0\xff\0\0\0"s +
         "\x21\xf9\4\1\0\0\3\0,"s + little(left, 4) + little(width, 2) + little(count / width, 2) +
         little(interlaced << 6, 1) + "\2\x08" + little(bits, 4) + little(bits >> 32, 4) + "\0;"s;
}

std::string bmp(int width, int height, int bits, int compression, const std::string& pixels) {
  const std::string palette = bits > 8 ? "" : little(0xff0000, 4) + little(0xff00, 4) + little(0xff, 4);
  return "BM" + std::string(8, 0) + little(54 + palette.size(), 4) + little(40, 4) + little(width, 4) +
         little(height, 4) + little(1, 2) + little(bits, 2) + little(compression, 4) + std::string(20, 0) + palette +
         pixels;
}

TEST(ImageFile, PngKeepsEveryByte) {
  ImageData image(37, 11);
  for (std::size_t i = 0; i < image.data().size(); ++i) image.data()[i] = i * i / 7;
  EXPECT_EQ(*decode(png(image)), image);
}

TEST(ImageFile, DecodesBaselineProgressiveAndCmykJpeg) {
  EXPECT_EQ(sketch(*decode(jpeg(quarters())), 16), "rrgg/bbww");
  EXPECT_EQ(sketch(*decode(jpeg(quarters(), JCS_EXT_RGBA, true)), 16), "rrgg/bbww");
  // Inverted inks: the fourth byte is 0 for full black.
  EXPECT_EQ(sketch(*decode(jpeg(quarters({255, 255, 255, 0}), JCS_CMYK)), 16), "rrgg/bbkk");
}

TEST(ImageFile, JpegIsTurnedByEachExifOrientationInBothByteOrders) {
  const char* upright[] = {"rrgg/bbww",   "ggrr/wwbb",   "wwbb/ggrr",   "bbww/rrgg", "rb/rb/gw/gw",
                           "br/br/wg/wg", "wg/wg/br/br", "gw/gw/rb/rb", "rrgg/bbww"};
  for (int orientation = 1; orientation <= 9; ++orientation) {
    for (const auto number : {little, big}) {
      const std::string exif = "Exif\0\0"s + (number == big ? "MM" : "II") + number(42, 2) + number(8, 4) +
                               number(1, 2) + number(0x112, 2) + number(3, 2) + number(1, 4) + number(orientation, 2) +
                               number(0, 2);
      EXPECT_EQ(sketch(*decode(jpeg(quarters(), JCS_EXT_RGBA, false, exif)), 16), upright[orientation - 1])
          << orientation;
    }
  }
}

TEST(ImageFile, JpegNeedsNoEndMarker) {
  const std::string file = jpeg(quarters());
  EXPECT_EQ(*decode(file.substr(0, file.size() - 2)), *decode(file));
}

TEST(ImageFile, DecodesWebpAndTheFirstFrameOfAnAnimation) {
  const std::string still = webp(quarters({9, 9, 9, 100}));
  EXPECT_EQ(*decode(still), quarters({9, 9, 9, 100}));

  const auto chunk = [](const char* tag, const std::string& body) { return tag + little(body.size(), 4) + body; };
  const auto frame = [&](int left, int top, const std::string& file) {
    return chunk("ANMF", little(left / 2, 3) + little(top / 2, 3) + little(63, 3) + little(31, 3) + little(0, 4) +
                             file.substr(12));
  };
  const std::string animation =
      chunk("RIFF", "WEBP" + chunk("VP8X", little(0x12, 4) + little(79, 3) + little(47, 3)) +
                        chunk("ANIM", std::string(6, 0)) + frame(16, 16, webp(quarters())) + frame(0, 0, still));
  EXPECT_EQ(sketch(*decode(animation), 16), "...../.rrgg/.bbww");
}

TEST(ImageFile, GifPlacesItsFirstFrameOnATransparentScreen) {
  EXPECT_EQ(sketch(*decode(gif(4, 3, 1, 2, false, "0123"))), ".rg./.b../....");
  EXPECT_EQ(sketch(*decode(gif(0, 0, 0, 2, false, "0123"))), "rg/b.");
  EXPECT_EQ(sketch(*decode(gif(1, 5, 0, 1, true, "01233"))), "r/./b/./g");
}

TEST(ImageFile, DecodesBmpRowsInEitherOrderAndRunLengths) {
  const std::string rows = "\0\0\xff\0\xff\0\0\0\xff\0\0\xff\xff\xff\0\0"s;
  EXPECT_EQ(sketch(*decode(bmp(2, 2, 24, 0, rows))), "bw/rg");
  EXPECT_EQ(sketch(*decode(bmp(2, -2, 24, 0, rows))), "rg/bw");
  EXPECT_EQ(sketch(*decode(bmp(3, 1, 8, 0, "\2\1\0\0"s))), "bgr");
  EXPECT_EQ(sketch(*decode(bmp(5, 2, 8, 1, "\0\3\0\1\2\0\2\1\0\0\0\2\2\0\1\2\0\1"s))), "..b../rgbgg");
  EXPECT_EQ(sketch(*decode(bmp(7, 1, 4, 2, "\0\3\x01\x20\4\x12\0\1"s))), "rgbgbgb");
}

TEST(ImageFile, AFileCutShortIsNeverMadeUp) {
  for (const std::string& file : {png(quarters()), jpeg(quarters()), webp(quarters()), gif(2, 2, 0, 2, false, "0123"),
                                  bmp(1, 2, 24, 0, "abc-def-"), bmp(2, 1, 8, 1, "\1\1\1\2\0\1"s)}) {
    const ImageData whole = *decode(file);
    for (std::size_t size = 0; size < file.size(); ++size) {
      const Result<ImageData> part = decode(file.substr(0, size));
      EXPECT_TRUE(!part || *part == whole) << file.substr(0, 4) << " cut at " << size;
    }
  }
  EXPECT_EQ(decode(png(quarters()).substr(0, 60)).error().message,
            "file: cannot decode the PNG: it ends early, at byte 60");
}

TEST(ImageFile, SizesAreCheckedBeforePixelsAreAllocated) {
  EXPECT_THAT(decode(pngClaiming(32768, 1)).error().message, HasSubstr("32768 x 1 pixels is over the limit"));
  EXPECT_THAT(decode(pngClaiming(20000, 20000)).error().message, HasSubstr("over the limit of 268,435,456"));
  EXPECT_THAT(decode(pngClaiming(16000, 16000)).error().message, HasSubstr("ends early"));
  EXPECT_THAT(decode(gif(65535, 65535, 0, 1, false, "0")).error().message, HasSubstr("over the limit"));
  EXPECT_THAT(decode(bmp(1, INT32_MIN, 24, 0, "abcd")).error().message, HasSubstr("over the limit"));
  EXPECT_THAT(decode(bmp(16000, 16000, 24, 0, "abcd")).error().message, HasSubstr("ends early"));
  std::string file = jpeg(quarters());
  file.replace(file.find("\xff\xc0") + 5, 4, big(40000, 2) + big(40000, 2));
  EXPECT_THAT(decode(file).error().message, HasSubstr("over the limit"));
}

TEST(ImageFile, FilesAreKnownByContentAndErrorsNameThem) {
  const test::TempFolder folder;
  EXPECT_EQ(loadImage(folder.write("絵.png", jpeg(quarters())))->width(), 64);
  EXPECT_EQ(loadImage(folder.write("a.png", "<html>")).error().message,
            folder / "a.png: is not a PNG, JPEG, GIF, BMP or WebP image");
  EXPECT_EQ(loadImage(folder.write("b.png", "")).error().message, folder / "b.png: is empty");

  ASSERT_TRUE(savePng(quarters(clear), folder / "c.png"));
  EXPECT_FALSE(savePng({}, folder / "c.png"));
  EXPECT_EQ(loadImage(folder / "c.png")->toImageData(), quarters(clear));
}

std::string chunk(const std::string& nameAndBody) {
  const auto size = static_cast<std::uint32_t>(nameAndBody.size());
  return big(size - 4, 4) + nameAndBody + big(crc32(0, os::asBytes(nameAndBody).data(), size), 4);
}

constexpr std::size_t afterPngHeader = 33;

TEST(Png, NoDamageLoadsAsWrongPixels) {
  const std::string file = png(quarters(clear));
  const auto isWrong = [&](const std::string& bytes) {
    const Result<ImageData> image = decode(bytes);
    return image && !(*image == quarters(clear));
  };
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (const int bit : {1, 4, 32}) {
      std::string flipped = file;
      flipped[at] = static_cast<char>(flipped[at] ^ bit);
      ASSERT_FALSE(isWrong(flipped)) << at;
    }
    ASSERT_FALSE(isWrong(file.substr(0, at) + std::string(file.size() - at, '\0'))) << at;
  }
  const std::string unchecked = std::string(file).replace(file.size() - 16, 4, 4, '\0');
  EXPECT_TRUE(decode(unchecked)) << "the stream's own checksum holds";
  EXPECT_TRUE(decode(std::string(file).insert(afterPngHeader, chunk("tEXta\0b"s).replace(9, 1, "?"))));
}

TEST(Png, IsTurnedByItsExif) {
  const std::string exif =
      "eXIfMM\0*"s + big(8, 4) + big(1, 2) + big(0x112, 2) + big(3, 2) + big(1, 4) + big(6, 2) + big(0, 2);
  std::string file = png(quarters()).insert(afterPngHeader, chunk(exif));
  EXPECT_EQ(sketch(*decode(file), 16), "br/br/wg/wg");
  file[afterPngHeader + 5] = 'Y';
  EXPECT_THAT(decode(file).error().message, HasSubstr("is damaged"));
}

std::string bytesOfProfile(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  return bytes;
}

TEST(ColorProfiles, AreConvertedToSrgbWhichItselfChangesNothing) {
  const cmsCIExyY d65{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
  cmsToneCurve* const linear = cmsBuildGamma(nullptr, 1);
  cmsToneCurve* const curves[] = {linear, linear, linear};
  const std::string linearP3 = bytesOfProfile(cmsCreateRGBProfile(&d65, &primaries, curves));
  cmsFreeToneCurve(linear);
  const auto withProfile = [](const ImageData& image, const std::string& profile) {
    std::string packed(profile.size() + 99, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, os::asBytes(profile).data(), profile.size());
    return png(image).insert(afterPngHeader, chunk("iCCPa\0\0"s + packed.substr(0, size)));
  };
  const Color stored(102, 51, 26);
  const Color expected("color(display-p3-linear 0.4 0.2 0.102)");
  const auto error = [&](Color found) {
    return std::max({std::abs(found.r - expected.r), std::abs(found.g - expected.g), std::abs(found.b - expected.b)});
  };
  const Color fromPng = decode(withProfile(quarters(stored.withAlpha(0.4)), linearP3))->pixel(60, 30);
  EXPECT_LE(error(fromPng), 1);
  EXPECT_EQ(fromPng.a, 102);
  const std::string segment =
      "\xff\xe2" + big(static_cast<std::uint32_t>(linearP3.size()) + 16, 2) + "ICC_PROFILE\0\1\1"s + linearP3;
  EXPECT_LE(error(decode(jpeg(quarters(stored)).insert(2, segment))->pixel(60, 30)), 3);
  for (const std::string& profile : {bytesOfProfile(cmsCreate_sRGBProfile()), "damaged"s})
    EXPECT_TRUE(*decode(withProfile(quarters(stored), profile)) == quarters(stored));
}

}  // namespace
}  // namespace gesso
