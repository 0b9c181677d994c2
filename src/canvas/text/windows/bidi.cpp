// Windows has the algorithm itself, so a game needs no FriBidi library beside it.

#include "canvas/text/native/bidi.hpp"

#include "canvas/text/windows/direct_write.hpp"

#include <algorithm>

namespace gesso::text {
namespace {

class LevelSink final : public Borrowed<IDWriteTextAnalysisSink> {
 public:
  std::vector<std::uint8_t> levels;  ///< Of each UTF-16 unit.

  HRESULT STDMETHODCALLTYPE SetBidiLevel(UINT32 position, UINT32 length, UINT8 /*explicitLevel*/,
                                         UINT8 level) noexcept override {
    if (std::size_t{position} + length > levels.size()) return E_INVALIDARG;
    std::fill_n(levels.begin() + position, length, level);
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE SetScriptAnalysis(UINT32, UINT32, const DWRITE_SCRIPT_ANALYSIS*) noexcept override {
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE SetLineBreakpoints(UINT32, UINT32, const DWRITE_LINE_BREAKPOINT*) noexcept override {
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE SetNumberSubstitution(UINT32, UINT32, IDWriteNumberSubstitution*) noexcept override {
    return S_OK;
  }
};

}  // namespace

std::vector<std::uint8_t> resolveBidiLevels(std::u32string_view text, bool rightToLeft) {
  ComPtr<IDWriteTextAnalyzer> analyzer;
  if (!directWrite() || FAILED(directWrite()->CreateTextAnalyzer(&analyzer))) return {};
  TextSource source(text, rightToLeft, L"en-US");
  LevelSink sink;
  sink.levels.resize(source.size(), rightToLeft ? 1 : 0);
  if (FAILED(analyzer->AnalyzeBidi(&source, 0, source.size(), &sink))) return {};
  std::vector<std::uint8_t> levels;
  levels.reserve(text.size());
  std::size_t unit = 0;
  for (const char32_t character : text) {
    levels.push_back(sink.levels[unit]);
    unit += character > 0xffff ? 2 : 1;
  }
  return levels;
}

}  // namespace gesso::text
