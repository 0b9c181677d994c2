#pragma once

namespace gesso {

/// Which part of a line lies at its x. `Start` and `End` follow the direction.
enum class TextAlign { Start, End, Left, Right, Center };
/// Which part of a line lies at its y.
enum class TextBaseline { Alphabetic, Top, Hanging, Middle, Ideographic, Bottom };
/// The base direction of text. `Inherit` is left to right.
enum class TextDirection { Inherit, Ltr, Rtl };
/// Whether pairs of letters are fitted together. `Auto` does so.
enum class FontKerning { Auto, Normal, None };
/// How narrow or wide a face is wanted.
enum class FontStretch {
  UltraCondensed,
  ExtraCondensed,
  Condensed,
  SemiCondensed,
  Normal,
  SemiExpanded,
  Expanded,
  ExtraExpanded,
  UltraExpanded
};
/// The forms of capitals, as in CSS.
enum class FontVariantCaps { Normal, SmallCaps, AllSmallCaps, PetiteCaps, AllPetiteCaps, Unicase, TitlingCaps };
/// The web's hint of speed against quality, of which only `GeometricPrecision` changes anything: text then glides.
/// `Pixelated` is gesso's own: letters are made of whole pixels, with no smoothing.
enum class TextRendering { Auto, OptimizeSpeed, OptimizeLegibility, GeometricPrecision, Pixelated };

/// What `measureText` returns, in pixels, from the point given by the text's alignment and baseline.
/// Metrics depend on the machine's fonts, so use them in `draw`, never in `update`.
struct TextMetrics {
  double width = 0;
  double actualBoundingBoxLeft = 0;
  double actualBoundingBoxRight = 0;
  double actualBoundingBoxAscent = 0;
  double actualBoundingBoxDescent = 0;
  double fontBoundingBoxAscent = 0;
  double fontBoundingBoxDescent = 0;
  double emHeightAscent = 0;
  double emHeightDescent = 0;
  double hangingBaseline = 0;
  double alphabeticBaseline = 0;
  double ideographicBaseline = 0;
};

}  // namespace gesso
