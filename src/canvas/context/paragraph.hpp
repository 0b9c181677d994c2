#pragma once

#include "canvas/text/text.hpp"

namespace gesso {

inline double fontSize(const text::Style& style) { return style.font ? text::sizeOf(*style.font) : 10; }

/// Text that is wrapped to a box.
struct Paragraph {
  /// What the places of its lines are for.
  static constexpr TextBaseline baseline = TextBaseline::Middle;

  /// A dry run wraps nothing.
  Paragraph(std::string_view utf8, const Rect& box, double lineHeight, const text::Style& style, bool dryRun,
            std::span<const text::Widening> widenings = {});

  std::vector<std::pair<std::string_view, Vec2>> lines;  ///< Those that fit, and the first.
  double height = 0;                                     ///< That all of them need.
};

}  // namespace gesso
