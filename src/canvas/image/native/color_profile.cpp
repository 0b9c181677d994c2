#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <algorithm>

#include "canvas/image/codecs.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso::codec {
namespace {

using ProfilePointer = CPointer<void, cmsCloseProfile>;
using Conversion = CPointer<void, cmsDeleteTransform>;

/// Many editors put a profile of sRGB in every file. Converting by it would only move some colours by a level.
bool changesLittle(const Conversion& conversion, bool gray) {
  std::vector<std::uint8_t> samples;
  for (int i = 0; i < 6 * 6 * 6; ++i) {
    for (const int level : {i % 6, gray ? i % 6 : i / 6 % 6, gray ? i % 6 : i / 36, 5})
      samples.push_back(static_cast<std::uint8_t>(51 * level));
  }
  std::vector<std::uint8_t> converted = samples;
  cmsDoTransform(conversion.get(), samples.data(), converted.data(), static_cast<cmsUInt32Number>(samples.size() / 4));
  // Near black, the encoding is so steep that rounding in a profile's numbers shows.
  return std::ranges::equal(samples, converted, [](int a, int b) { return std::abs(a - b) <= (a == 0 ? 3 : 1); });
}

}  // namespace

bool convertToSrgb(ImageData& pixels, Stored stored, Bytes profile, Bytes /*file*/) {
  if (profile.empty()) return false;
  const ProfilePointer from(cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())));
  if (!from) return false;
  // A grey picture may have a profile for colour.
  const bool gray = stored == Stored::Gray && cmsGetColorSpace(from.get()) == cmsSigGrayData;
  constexpr cmsUInt32Number grayOfFour = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(1);
  const cmsUInt32Number format = stored == Stored::Ink ? TYPE_CMYK_8_REV : gray ? grayOfFour : TYPE_RGBA_8;
  const ProfilePointer to(cmsCreate_sRGBProfile());
  const Conversion conversion(cmsCreateTransform(from.get(), format, to.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, 0));
  if (!conversion || (stored != Stored::Ink && changesLittle(conversion, gray))) return false;
  const std::span<std::uint8_t> bytes = pixels.data();
  cmsDoTransform(conversion.get(), bytes.data(), bytes.data(), static_cast<cmsUInt32Number>(bytes.size() / 4));
  for (std::size_t i = 3; stored == Stored::Ink && i < bytes.size(); i += 4) bytes[i] = 255;
  return true;
}

}  // namespace gesso::codec
