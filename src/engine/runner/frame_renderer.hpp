#pragma once

#include "canvas/context/canvas_access.hpp"
#include "canvas/path/bounds.hpp"
#include "engine/game/player_controls.hpp"
#include "engine/game/simulation.hpp"
#include "engine/runner/kept_picture.hpp"

namespace gesso {

/// The canvas that a game draws on, from frame to frame.
class FrameRenderer {
 public:
  FrameRenderer(const RunOptions& options, int threads);

  /// `observer` sees the calls of every later frame, the clearing included.
  void observe(CallObserver* observer) {
    observer_ = observer;
    if (canvas_) CanvasAccess::observe(*canvas_, nullptr);
  }
  /// Draws on `device` from now on, or on the CPU if it is null. Fails if the post shader does not compile.
  /// A shader may bring a device by itself.
  Result<void> useDevice(std::shared_ptr<Device> device);
  /// Null while drawing on the CPU.
  const Device* device() const { return device_.get(); }
  /// For the debug overlay: what drew the latest frame, and in how many draw calls.
  std::string describeRenderer() const;
  /// What the hints of later frames are to name.
  PlayerControls& controls() { return controls_; }
  /// Later frames see these in place of the simulation's, unless they are null.
  void useTweaks(SharedTweaks tweaks) { tweaks_ = std::move(tweaks); }
  /// Draws at `scale` device pixels per logical one; pixel art is drawn at 1 whatever the scale.
  void draw(const Simulation& simulation, const Frame& frame, double scale);
  /// Makes the next frame start from the background even if the canvas is persistent.
  void forgetPicture() {
    stale_ = true;
    kept_ = {};
  }
  /// Takes on the picture of `other`, for a persistent canvas to go on from.
  void copyPicture(const FrameRenderer& other);

  bool hasPicture() const { return canvas_ && !stale_; }
  /// Only after a `draw`.
  const Canvas& canvas() const { return *canvas_; }
  /// The picture at exactly this size in device pixels, enlarged and letterboxed if need be, and post-processed.
  const Canvas& fitted(int width, int height);

 private:
  void replaceCanvas(Vec2 size, double scale, const Canvas* picture);
  void moveTo(std::shared_ptr<Device> device);
  void fillBackground();
  bool postProcess(const ShaderCall& call, const Box& area);

  Color background_;
  bool persistent_;
  bool pixelArt_;
  int threads_;
  Shader postShader_;
  std::shared_ptr<Device> device_;
  std::int64_t drawCalls_ = 0;
  CallObserver* observer_ = nullptr;
  std::optional<Canvas> canvas_;
  std::optional<Canvas> fitted_;
  KeptPicture kept_;
  PlayerControls controls_;
  SharedTweaks tweaks_;
  Vec2 size_;
  double scale_ = 1;
  bool stale_ = true;
};

/// `scale`, or less if a canvas of that size would be over the limits. A recording may hold any size.
double allowedScale(Vec2 size, double scale);
/// The whole device pixels that `logical` pixels cover at `scale`.
int scaledSide(double logical, double scale);

}  // namespace gesso
