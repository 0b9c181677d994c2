#pragma once

#include <gesso/canvas/svg_export/svg_recorder.hpp>

#include <functional>

#include "canvas/context/canvas_access.hpp"
#include "canvas/svg_export/sheet.hpp"

namespace gesso {

using detail::SvgWriter;

/// Follows a canvas's calls, and writes what they draw as SVG. Where a call has no markup, it waits until that is
/// drawn, and then lays the canvas's own pixels over that part.
class detail::SvgWriter final : public CallObserver {
 public:
  /// The canvas may be replaced by one of another size, if that is followed by `onStateReset`.
  explicit SvgWriter(const Canvas& canvas);

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override;
  void onStateReset() override;

  /// The whole file.
  std::string text();

 private:
  using Arguments = std::span<const CallArgument>;
  using MakeMark = std::function<svg_export::Mark(svg_export::MarkMaker& maker)>;

  /// What `save` keeps beside the canvas's own state.
  struct Level {
    std::shared_ptr<const svg_export::ClipChain> clip{};
    bool clipNeedsPixels = false;
    // Calls beyond the web's API tell of a `save` and of these, but leave the canvas's state as it is.
    std::optional<Transform> transform{};
    std::optional<double> alpha{};
    std::optional<Color> fill{};
  };

  void followState(std::string_view name, Arguments arguments);
  void clip(Arguments arguments);
  void beginLayer();
  void endLayer();
  void drawPath(bool fills, Arguments arguments);
  void drawRect(std::string_view name, const Rect& rect);
  void drawText(bool fills, Arguments arguments);
  void drawImage(Arguments arguments);
  void putPixels(Arguments arguments);

  void draw(const MakeMark& make);
  bool hasMarkupFor(const State& state) const;
  /// Applies the state's filter, alpha, shadow, clip and blending. Unless it is `expressible`, pixels stand for it.
  void place(svg_export::Mark mark, const State& state, double alpha, bool expressible);
  void filter(svg_export::Mark& mark, FilterFunctions functions, const Transform& lengths, bool writes);

  void usePixels(const Box& box);
  void settlePixels();
  void layPixels();
  void clear();

  CanvasAccess::Impl& impl() const { return CanvasAccess::impl(canvas_); }

  const Canvas& canvas_;
  Box whole_;
  svg_export::Definitions definitions_;
  std::vector<svg_export::Sheet> sheets_;  // The canvas's, and then each open layer's.
  std::vector<Level> levels_;
  Box awaitingPixels_;
  int patches_ = 0;
  std::int64_t patchedArea_ = 0;
  bool overflowed_ = false;
};

}  // namespace gesso
