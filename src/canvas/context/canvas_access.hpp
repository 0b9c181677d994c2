#pragma once

// What the rest of the engine may do to a canvas beyond its public API.

#include <gesso/canvas/context/canvas.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace gesso {

class Device;
class DeviceTarget;
struct ShaderCall;

/// One argument of a call. Enums arrive as their web keywords. Views and pointers last only as long as the call.
using CallArgument = std::variant<double, bool, std::string_view, Color, std::span<const double>,
                                  std::span<const CornerRadius>, const CanvasGradient*, const CanvasPattern*,
                                  const Path2D*, const Image*, const ImageData*, const LayerOptions*>;

/// Sees every call that can change a canvas, as the standard call that a trace would hold: "fillRect", or "lineWidth="
/// for an attribute. Calls beyond the web's API arrive as standard ones, and another canvas as an image of it.
class CallObserver {
 public:
  virtual ~CallObserver() = default;
  virtual void onCall(std::string_view name, std::span<const CallArgument> arguments) = 0;
  /// `CanvasAccess::resetState`, for which there is no standard call.
  virtual void onStateReset() {}
};

/// Device pixels: premultiplied red, green, blue and alpha bytes.
struct PixelView {
  const std::uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< In pixels.
};

struct CanvasAccess {
  using Impl = Canvas::Impl;
  /// For the modules of this layer that read a canvas's state.
  static Impl& impl(const Canvas& canvas) { return *canvas.impl_; }
  /// Carries out the queued drawing. The view lasts until the canvas next changes.
  static PixelView pixels(const Canvas& canvas);
  /// Moves the pixels to `device`, which then draws them, or back to the CPU if it is null. They come back by
  /// themselves when the device closes.
  static void useDevice(Canvas& canvas, Device* device);
  /// Whether a `SpriteBatch` that is drawn now would stay on a device.
  static bool keepsBatches(const Canvas& canvas);
  /// Whether its picture has gone with a device since it was last reset.
  static bool lostPixels(const Canvas& canvas);
  /// Ends the layers that are still open, and readies the post shader or drops it.
  static void endFrame(Canvas& canvas);
  /// Null for none.
  static const ShaderCall* postShader(const Canvas& canvas);
  /// Carries out the queued drawing. Null if the pixels are not on a device.
  static const DeviceTarget* target(const Canvas& canvas);
  /// The same, for a caller who changes them.
  static DeviceTarget* editTarget(Canvas& canvas);
  static std::pair<int, int> deviceSize(const Canvas& canvas);
  /// From user space to device pixels.
  static Transform toDevice(const Canvas& canvas);
  /// The colour that its owner clears it to, for helpers that must show against it. Transparent if that is not known.
  static Color background(const Canvas& canvas);
  static void noteBackground(Canvas& canvas, Color color);
  /// Like `reset`, but keeps the pixels.
  static void resetState(Canvas& canvas);
  /// `observer` must stay alive until it is replaced; null removes it.
  static void observe(Canvas& canvas, CallObserver* observer);
  /// Makes the canvas do nothing but track its state and tell its observer. Text then measures the same on every
  /// machine and pixels read as transparent, so the calls that a `draw` makes depend on the game alone.
  static void setDryRun(Canvas& canvas, bool dryRun);
};

}  // namespace gesso
