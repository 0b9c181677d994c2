#include "runner/draw_calls.hpp"

#include "canvas/canvas_access.hpp"
#include "canvas/paint_data.hpp"
#include "path/path.hpp"

namespace gesso {
namespace {

using detail::StateVisitor;
using detail::walk;
using detail::WalkFields;

struct WalkArgument {
  void operator()(const auto& plain) const { walk(plain, visitor); }

  // Decoders and system fonts may differ between machines, so the pixels of an image do not count.
  void operator()(const Image* image) const { size(image->width(), image->height()); }

  void operator()(const ImageData* pixels) const {
    size(pixels->width(), pixels->height());
    std::uint64_t digest = 0;
    for (const std::uint8_t byte : pixels->data()) digest = (digest + byte) * 0x100000001b3;
    WalkFields{visitor}("digest", digest);
  }

  void operator()(const Path2D* path) const {
    const PathView view = PathAccess::view(*path);
    WalkFields{visitor}("verbs, points", view.verbs, view.points);
  }

  void operator()(const CanvasGradient* gradient) const {
    if (!gradient->valid()) return;
    const GradientData& data = PaintAccess::data(*gradient);
    WalkFields{visitor}("kind, from, to, fromRadius, toRadius, startAngle, stops", data.kind, data.from, data.to,
                        data.fromRadius, data.toRadius, data.startAngle, data.stops);
  }

  void operator()(const CanvasPattern* pattern) const {
    if (!pattern->valid()) return;
    const PatternData& data = PaintAccess::data(*pattern);
    (*this)(&data.image);
    WalkFields{visitor}("repetition, transform", data.repetition, data.transform);
  }

  void operator()(std::span<const CornerRadius> radii) const {
    std::vector<Vec2> plain;
    for (const CornerRadius& radius : radii) plain.push_back({radius.x, radius.y});
    walk(plain, visitor);
  }

  void size(int width, int height) const { WalkFields{visitor}("width, height", width, height); }

  StateVisitor& visitor;
};

class CallWalker final : public CallObserver {
 public:
  explicit CallWalker(StateVisitor& visitor) : visitor_(visitor) {}

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override {
    if (visitor_.named) visitor_.enterItem(calls_++);
    walk(name, visitor_);
    if (visitor_.named) visitor_.enterField(name.substr(0, name.find('=')), 0);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (visitor_.named) visitor_.enterItem(index);
      std::visit(WalkArgument{visitor_}, arguments[index]);
      if (visitor_.named) visitor_.leave();
    }
    if (visitor_.named) visitor_.leave();
    if (visitor_.named) visitor_.leave();
  }

 private:
  StateVisitor& visitor_;
  std::size_t calls_ = 0;
};

}  // namespace

void walkDrawCalls(const detail::AnyGame& game, Vec2 size, const Frame& frame, StateVisitor& visitor) {
  CallWalker walker(visitor);
  Canvas canvas(static_cast<int>(size.x), static_cast<int>(size.y), {.threads = 1});
  CanvasAccess::setDryRun(canvas, true);
  CanvasAccess::observe(canvas, &walker);
  if (visitor.named) visitor.enterField("draw", 0);
  game.draw(canvas, frame);
  if (visitor.named) visitor.leave();
}

}  // namespace gesso
