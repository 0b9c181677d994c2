#include "canvas/trace/trace_writer.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>

#include "canvas/context/paint_data.hpp"
#include "canvas/encoding/gzip.hpp"
#include "canvas/trace/call_encoder.hpp"
#include "canvas/trace/program.hpp"
#include "system/file.hpp"

namespace gesso::trace {
namespace {

constexpr std::size_t bufferBytes = 1 << 16;

/// Whether an argument has no written form. The canvas ignores every call that has one.
struct IsHollow {
  bool operator()(const Image* image) const { return image->empty(); }
  bool operator()(const ImageData* pixels) const { return pixels->empty(); }
  bool operator()(const CanvasGradient* gradient) const { return !gradient->valid(); }
  bool operator()(const CanvasPattern* pattern) const { return !pattern->valid(); }
  bool operator()(const auto&) const { return false; }
};

/// A fill or stroke style as the trace last set it. A gradient or a pattern can change after that, unseen by the
/// canvas, and must then be set again.
class WrittenStyle {
 public:
  void set(const CallArgument& value) {
    if (const auto* gradient = std::get_if<const CanvasGradient*>(&value)) {
      paint_ = **gradient;
    } else if (const auto* pattern = std::get_if<const CanvasPattern*>(&value)) {
      paint_ = **pattern;
    } else if (const auto* css = std::get_if<std::string_view>(&value); !css || Color::parse(*css)) {
      paint_ = Color();
    }
    refresh();
  }

  /// The style, if it has changed since the last call.
  std::optional<CallArgument> refresh() {
    if (const auto* gradient = std::get_if<CanvasGradient>(&paint_)) {
      const std::size_t stops = PaintAccess::data(*gradient).stops.size();
      if (std::exchange(stops_, stops) != stops) return gradient;
    } else if (const auto* pattern = std::get_if<CanvasPattern>(&paint_)) {
      const Transform& transform = PaintAccess::data(*pattern).transform;
      if (std::exchange(transform_, transform) != transform) return pattern;
    }
    return std::nullopt;
  }

 private:
  Paint paint_;
  std::size_t stops_ = 0;
  Transform transform_;
};

class FileWriter final : public TraceWriter {
 public:
  FileWriter(os::AtomicFile file, std::string_view path, int width, int height) : file_(std::move(file)), path_(path) {
    if (path.ends_with(".gz")) gzip_.emplace();
    json_ = R"({"format":"canvas-trace","version":1,"width":)" + std::to_string(width) + R"(,"height":)" +
            std::to_string(height) + R"(,"frames":[)";
  }

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override {
    if (std::ranges::any_of(arguments, [](const CallArgument& each) { return std::visit(IsHollow(), each); })) return;
    followStyles(name, arguments);
    writeCall(name, arguments);
  }

  void endFrame() override {
    if (!inFrame_) startFrame();
    json_ += ']';
    inFrame_ = false;
    if (json_.size() >= bufferBytes) flush(false);
  }

  Result<void> finish() override {
    if (inFrame_) endFrame();
    json_ += "\n],\"images\":{";
    const bool imagesKept = images_.writeTo([&](std::string_view piece) {
      json_ += piece;
      flush(false);
    });
    if (!imagesKept) return Error{path_ + ": cannot write: no room for its images in the temporary folder"};
    json_ += "}}\n";
    flush(true);
    if (written_ > maxJsonBytes || images_.totalPixels() > maxImagePixels ||
        std::cmp_greater(images_.size(), maxImages)) {
      warnOnce(path_ + ": is over the limits of gesso's trace reader; record fewer frames to play it with gesso");
    }
    return file_.commit();
  }

 private:
  struct Styles {
    WrittenStyle fill;
    WrittenStyle stroke;
  };

  void followStyles(std::string_view name, std::span<const CallArgument> arguments) {
    const auto follow = [&](WrittenStyle& style, std::string_view setter) {
      if (name == setter) return style.set(arguments[0]);
      if (const std::optional<CallArgument> changed = style.refresh()) writeCall(setter, {&*changed, 1});
    };
    if (name.starts_with("fill")) {
      follow(styles_.fill, "fillStyle=");
    } else if (name.starts_with("stroke")) {
      follow(styles_.stroke, "strokeStyle=");
    } else if (name == "save" || name == "beginLayer") {
      saved_.push_back(styles_);
    } else if ((name == "restore" || name == "endLayer") && !saved_.empty()) {
      styles_ = std::move(saved_.back());
      saved_.pop_back();
    } else if (name == "reset") {
      styles_ = {};
      saved_.clear();
    }
  }

  void startFrame() {
    json_ += std::exchange(anyFrame_, true) ? ",\n[" : "\n[";
    inFrame_ = true;
  }

  void writeCall(std::string_view name, std::span<const CallArgument> arguments) {
    if (inFrame_) {
      json_ += ",\n";
    } else {
      startFrame();
    }
    encodeCall(name, arguments, images_, json_);
    if (json_.size() >= bufferBytes) flush(false);
  }

  void flush(bool isLast) {
    file_.write(gzip_ ? std::string_view(gzip_->compress(json_, isLast)) : json_);
    written_ += json_.size();
    json_.clear();
  }

  os::AtomicFile file_;
  std::string path_;
  std::optional<GzipWriter> gzip_;
  std::string json_;
  std::uint64_t written_ = 0;
  ImageStore images_;
  Styles styles_;
  std::vector<Styles> saved_;
  bool anyFrame_ = false;
  bool inFrame_ = false;
};

}  // namespace

Result<std::unique_ptr<TraceWriter>> TraceWriter::create(std::string_view path, int width, int height) {
  Result<os::AtomicFile> file = os::AtomicFile::create(path);
  if (!file) return file.error();
  return std::unique_ptr<TraceWriter>(std::make_unique<FileWriter>(*std::move(file), path, width, height));
}

}  // namespace gesso::trace
