// The setters and getters of a canvas's text attributes.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/keywords.hpp"

namespace gesso {

void Canvas::setFont(std::string_view css) {
  impl_->note("font=", css);
  std::shared_ptr<const text::FontStyle> font = text::parseFont(css);
  if (!font) return warnOfBadString("setFont", css, "a CSS font, such as \"bold 16px sans-serif\"");
  text::Style& style = impl_->state.text;
  style.stretch = text::stretchOf(*font);
  style.caps = text::capsOf(*font);
  style.font = std::move(font);
}

std::string Canvas::font() const {
  return impl_->state.text.font ? text::serialize(*impl_->state.text.font) : "10px sans-serif";
}

void Canvas::setLetterSpacing(std::string_view css) {
  impl_->note("letterSpacing=", css);
  const std::optional<text::Spacing> spacing = text::Spacing::parse(css);
  if (!spacing) return warnOfBadString("setLetterSpacing", css, "a CSS length");
  impl_->state.text.letterSpacing = *spacing;
}

std::string Canvas::letterSpacing() const { return impl_->state.text.letterSpacing.toString(); }

void Canvas::setWordSpacing(std::string_view css) {
  impl_->note("wordSpacing=", css);
  const std::optional<text::Spacing> spacing = text::Spacing::parse(css);
  if (!spacing) return warnOfBadString("setWordSpacing", css, "a CSS length");
  impl_->state.text.wordSpacing = *spacing;
}

std::string Canvas::wordSpacing() const { return impl_->state.text.wordSpacing.toString(); }

void Canvas::setLang(std::string_view tag) {
  impl_->note("lang=", tag);
  const bool inherits = tag == "inherit" || tag.empty();
  const std::string* const kept = inherits ? nullptr : text::keepLanguage(tag);
  if (!kept && !inherits) return warnOfBadString("setLang", tag, "a language tag");
  impl_->state.text.language = kept;
}

std::string Canvas::lang() const { return impl_->state.text.language ? *impl_->state.text.language : "inherit"; }

void Canvas::setTextAlign(TextAlign align) {
  impl_->note("textAlign=", keywordOf(align));
  impl_->state.text.align = align;
}

void Canvas::setTextAlign(std::string_view keyword) {
  if (const auto align = parseKeyword<TextAlign>("setTextAlign", keyword)) setTextAlign(*align);
}

TextAlign Canvas::textAlign() const { return impl_->state.text.align; }

void Canvas::setTextBaseline(TextBaseline baseline) {
  impl_->note("textBaseline=", keywordOf(baseline));
  impl_->state.text.baseline = baseline;
}

void Canvas::setTextBaseline(std::string_view keyword) {
  if (const auto baseline = parseKeyword<TextBaseline>("setTextBaseline", keyword)) setTextBaseline(*baseline);
}

TextBaseline Canvas::textBaseline() const { return impl_->state.text.baseline; }

void Canvas::setDirection(TextDirection direction) {
  impl_->note("direction=", keywordOf(direction));
  impl_->state.text.direction = direction;
}

void Canvas::setDirection(std::string_view keyword) {
  if (const auto direction = parseKeyword<TextDirection>("setDirection", keyword)) setDirection(*direction);
}

TextDirection Canvas::direction() const { return impl_->state.text.direction; }

void Canvas::setFontKerning(FontKerning kerning) {
  impl_->note("fontKerning=", keywordOf(kerning));
  impl_->state.text.kerning = kerning;
}

void Canvas::setFontKerning(std::string_view keyword) {
  if (const auto kerning = parseKeyword<FontKerning>("setFontKerning", keyword)) setFontKerning(*kerning);
}

FontKerning Canvas::fontKerning() const { return impl_->state.text.kerning; }

void Canvas::setFontStretch(FontStretch stretch) {
  impl_->note("fontStretch=", keywordOf(stretch));
  impl_->state.text.stretch = stretch;
}

void Canvas::setFontStretch(std::string_view keyword) {
  if (const auto stretch = parseKeyword<FontStretch>("setFontStretch", keyword)) setFontStretch(*stretch);
}

FontStretch Canvas::fontStretch() const { return impl_->state.text.stretch; }

void Canvas::setFontVariantCaps(FontVariantCaps caps) {
  impl_->note("fontVariantCaps=", keywordOf(caps));
  impl_->state.text.caps = caps;
}

void Canvas::setFontVariantCaps(std::string_view keyword) {
  if (const auto caps = parseKeyword<FontVariantCaps>("setFontVariantCaps", keyword)) setFontVariantCaps(*caps);
}

FontVariantCaps Canvas::fontVariantCaps() const { return impl_->state.text.caps; }

// `setTextRendering` is with the pixel text that it may ask for.
TextRendering Canvas::textRendering() const { return impl_->state.text.rendering; }

}  // namespace gesso
