#pragma once

#include "engine/workbench/native/dev_link.hpp"
#include "engine/workbench/native/tweak_panel.hpp"

namespace gesso {

/// An opaque picture on the CPU, to go over what a window shows.
struct Sheet {
  const Canvas* picture = nullptr;
  Rect area{};  ///< In the window's pixels.
};

/// What a desktop window has around a watched run: the tweak panel, the keys of a loop, and notices. It stands between
/// the two, and the run takes the rest of the window for the whole. Without `RunOptions::debugTools` it adds nothing.
class Workbench {
 public:
  /// `link` is null outside `gesso dev`.
  Workbench(InteractiveLoop& loop, std::string tweakFile, dev::Link* link);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench() { keeper_.save(); }

  /// The points that the panel wants at the right of the window.
  double panelWidth() const;
  /// Call it again when that has changed.
  void resize(const WindowSize& size);
  void handle(InputEvent event);
  /// As `InteractiveLoop::frame`.
  std::optional<Screen> frame(double timestamp);
  /// Of that frame.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  const overlay::TweakPanel& panel() const { return panel_; }

 private:
  bool tweaks() const;
  void handleKey(Key key);
  void followTweaks(double timestamp);
  Canvas& blankSheet(std::optional<Canvas>& canvas, const Rect& box);
  void drawNotice(const dev::Notice& notice);

  InteractiveLoop& loop_;
  dev::Link* link_;
  TweakKeeper keeper_;
  overlay::TweakPanel panel_{keeper_, loop_.overlay().tweakScroll()};
  std::optional<TweakValues> given_;  ///< To the run.
  double lookedAt_ = -1;
  WindowSize size_;
  double panelLeft_ = 0;
  Vec2 pointer_;
  std::optional<Canvas> panelCanvas_;
  std::optional<Canvas> noticeCanvas_;
  std::vector<Sheet> sheets_;
};

}  // namespace gesso
