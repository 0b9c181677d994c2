#include "canvas/text/windows/direct_write.hpp"

#include <utf8/unchecked.h>

#include <iterator>

namespace gesso::text {

IDWriteFactory2* directWrite() {
  static IDWriteFactory2* const factory = [] {
    IUnknown* made = nullptr;
    DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory2), &made);
    return static_cast<IDWriteFactory2*>(made);
  }();
  return factory;
}

TextSource::TextSource(std::u32string_view text, bool rightToLeft, const wchar_t* locale)
    : rightToLeft_(rightToLeft), locale_(locale) {
  for (const char32_t character : text) utf8::unchecked::append16(character, std::back_inserter(text_));
}

HRESULT TextSource::GetTextAtPosition(UINT32 position, const WCHAR** text, UINT32* length) noexcept {
  *text = position < size() ? text_.data() + position : nullptr;
  *length = *text ? size() - position : 0;
  return S_OK;
}

HRESULT TextSource::GetTextBeforePosition(UINT32 position, const WCHAR** text, UINT32* length) noexcept {
  *text = position > 0 && position <= size() ? text_.data() : nullptr;
  *length = *text ? position : 0;
  return S_OK;
}

DWRITE_READING_DIRECTION TextSource::GetParagraphReadingDirection() noexcept {
  return rightToLeft_ ? DWRITE_READING_DIRECTION_RIGHT_TO_LEFT : DWRITE_READING_DIRECTION_LEFT_TO_RIGHT;
}

HRESULT TextSource::GetLocaleName(UINT32 position, UINT32* length, const WCHAR** locale) noexcept {
  *length = size() - position;
  *locale = locale_;
  return S_OK;
}

HRESULT TextSource::GetNumberSubstitution(UINT32 position, UINT32* length,
                                          IDWriteNumberSubstitution** substitution) noexcept {
  *length = size() - position;
  *substitution = nullptr;
  return S_OK;
}

}  // namespace gesso::text
