#pragma once

#include "canvas/canvas_access.hpp"
#include "runner/session.hpp"

namespace gesso {

/// The canvas that a game draws on, from frame to frame.
class Stage {
 public:
  Stage(const RunOptions& options, int threads);

  /// `observer` sees the calls of every later frame, the clearing included.
  void observe(CallObserver* observer) { observer_ = observer; }
  /// Draws at `scale` device pixels per logical one; pixel art is drawn at 1 whatever the scale.
  void draw(const Session& session, const Frame& frame, double scale);
  /// Makes the next frame start from the background even if the canvas is persistent.
  void forgetPicture() { stale_ = true; }
  /// Takes on the picture of `other`, for a persistent canvas to go on from.
  void copyPicture(const Stage& other);

  bool hasPicture() const { return canvas_ && !stale_; }
  /// Only after a `draw`.
  const Canvas& canvas() const { return *canvas_; }
  /// The picture at exactly this size in device pixels, enlarged and letterboxed if need be.
  const Canvas& fitted(int width, int height);

 private:
  void replaceCanvas(Vec2 size, double scale, const Canvas* picture);
  void fillBackground();

  Color background_;
  bool persistent_;
  bool pixelArt_;
  int threads_;
  CallObserver* observer_ = nullptr;
  std::optional<Canvas> canvas_;
  std::optional<Canvas> fitted_;
  Vec2 size_;
  double scale_ = 1;
  bool stale_ = true;
};

/// `scale`, or less if a canvas of that size would be over the limits. A recording may hold any size.
double allowedScale(Vec2 size, double scale);
/// The whole device pixels that `logical` pixels cover at `scale`.
int scaledSide(double logical, double scale);

}  // namespace gesso
