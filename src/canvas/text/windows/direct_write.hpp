#pragma once

// What finding fonts and resolving directions share of DirectWrite.

#include "system/windows/wide.hpp"

#include <dwrite_2.h>
#include <wrl/client.h>

namespace gesso::text {

using Microsoft::WRL::ComPtr;

/// Null if the system has none.
IDWriteFactory2* directWrite();

/// A COM object that lives on the stack, for the length of one call.
template <typename Interface>
class Borrowed : public Interface {
 public:
  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID wanted, void** object) noexcept override {
    *object = wanted == __uuidof(Interface) || wanted == __uuidof(IUnknown) ? this : nullptr;
    return *object ? S_OK : E_NOINTERFACE;
  }
  ULONG STDMETHODCALLTYPE AddRef() noexcept override { return 1; }
  ULONG STDMETHODCALLTYPE Release() noexcept override { return 1; }
};

/// A paragraph for DirectWrite to analyse.
class TextSource final : public Borrowed<IDWriteTextAnalysisSource> {
 public:
  TextSource(std::u32string_view text, bool rightToLeft, const wchar_t* locale);

  /// In UTF-16 units.
  UINT32 size() const { return static_cast<UINT32>(text_.size()); }

  HRESULT STDMETHODCALLTYPE GetTextAtPosition(UINT32 position, const WCHAR** text, UINT32* length) noexcept override;
  HRESULT STDMETHODCALLTYPE GetTextBeforePosition(UINT32 position, const WCHAR** text,
                                                  UINT32* length) noexcept override;
  DWRITE_READING_DIRECTION STDMETHODCALLTYPE GetParagraphReadingDirection() noexcept override;
  HRESULT STDMETHODCALLTYPE GetLocaleName(UINT32 position, UINT32* length, const WCHAR** locale) noexcept override;
  HRESULT STDMETHODCALLTYPE GetNumberSubstitution(UINT32 position, UINT32* length,
                                                  IDWriteNumberSubstitution** substitution) noexcept override;

 private:
  std::wstring text_;
  bool rightToLeft_;
  const wchar_t* locale_;
};

}  // namespace gesso::text
