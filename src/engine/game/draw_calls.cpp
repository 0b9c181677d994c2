#include "engine/game/draw_calls.hpp"

#include "canvas/context/canvas_access.hpp"
#include "canvas/context/paint_data.hpp"
#include "canvas/path/path.hpp"
#include "sim/state/resource.hpp"

namespace gesso {
namespace {

class CallVisitor final : public CallObserver {
 public:
  explicit CallVisitor(detail::Callback<std::string_view, detail::StateView> visit) : visit_(visit) {}

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override {
    path_.assign("draw[").append(std::to_string(calls_++)).append("]");
    add(name);
    path_.append(".").append(name.substr(0, name.find('=')));
    const std::size_t length = path_.size();
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      path_.append("[").append(std::to_string(index)).append("]");
      std::visit([&](const auto& argument) { add(argument); }, arguments[index]);
      path_.resize(length);
    }
  }

 private:
  void add(const auto& plain) { visit_(path_, detail::viewOf(plain)); }

  void add(std::string_view field, const auto& value) {
    const std::size_t length = path_.size();
    path_.append(".").append(field);
    add(value);
    path_.resize(length);
  }

  // Decoders and system fonts may differ between machines, so the pixels of an image do not count.
  void add(const Image* image) {
    add("width", image->width());
    add("height", image->height());
  }

  void add(const ImageData* pixels) {
    add("width", pixels->width());
    add("height", pixels->height());
    add("digest", detail::hashBytes(pixels->data().data(), pixels->data().size()));
  }

  void add(const LayerOptions* options) { add("filter", options->filter); }

  void add(const Path2D* path) {
    const PathView view = PathAccess::view(*path);
    add("verbs", view.verbs);
    add("points", view.points);
  }

  void add(const CanvasGradient* gradient) {
    if (!gradient->valid()) return;
    const GradientData& data = PaintAccess::data(*gradient);
    add("kind", data.kind);
    add("from", data.from);
    add("to", data.to);
    add("fromRadius", data.fromRadius);
    add("toRadius", data.toRadius);
    add("startAngle", data.startAngle);
    add("stops", data.stops);
  }

  void add(const CanvasPattern* pattern) {
    if (!pattern->valid()) return;
    const PatternData& data = PaintAccess::data(*pattern);
    add(&data.image);
    add("repetition", data.repetition);
    add("transform", data.transform);
  }

  void add(std::span<const CornerRadius> radii) {
    std::vector<Vec2> plain;
    for (const CornerRadius& radius : radii) plain.push_back({radius.x, radius.y});
    add(plain);
  }

  detail::Callback<std::string_view, detail::StateView> visit_;
  std::string path_;
  std::size_t calls_ = 0;
};

}  // namespace

void visitDrawCalls(const detail::AnyGame& game, Vec2 size, const Frame& frame,
                    detail::Callback<std::string_view, detail::StateView> visit) {
  CallVisitor visitor(visit);
  Canvas canvas(static_cast<int>(size.x), static_cast<int>(size.y), {.threads = 1});
  CanvasAccess::setDryRun(canvas, true);
  CanvasAccess::observe(canvas, &visitor);
  game.draw(canvas, frame);
}

}  // namespace gesso
