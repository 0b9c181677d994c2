#include "engine/devtools/state_shapes.hpp"

#include "sim/state/part_walker.hpp"
#include "sim/state/schema.hpp"

#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/names.hpp>

#include <cmath>

namespace gesso::overlay {
namespace {

using detail::described;
using detail::RecordType;
using detail::StateType;
using detail::StateView;
using detail::TypeKind;

/// False only if it is certain. A type may hold itself, so the search goes only so deep.
bool mayHoldShapes(const StateType& type, int depth = 4) {
  if (depth == 0) return type.kind != TypeKind::Number;
  bool may = type.kind == TypeKind::Record &&
             (described<RecordType>(type).geometry || described<RecordType>(type).polymorphic);
  detail::forEachPartType(type, [&](const StateType& part) { may = may || mayHoldShapes(part, depth - 1); });
  return may;
}

class ShapeFinder final : public detail::PartWalker, detail::GeometrySink {
 public:
  explicit ShapeFinder(const Frame& frame) : frame_(frame) { skipsNumbers = false; }

  StateShapes found;
  std::optional<Transform> wholeScreen;  ///< Of the last camera that has no viewport.

 private:
  bool enter(StateView value) override {
    if (value.type->kind == TypeKind::Sequence) {
      constexpr std::size_t few = 16;
      const auto& list = described<detail::SequenceType>(*value.type);
      return list.count(value.object) <= few || mayHoldShapes(list.item());
    }
    if (value.type->kind != TypeKind::Record) return true;
    const auto& record = described<RecordType>(*value.type);
    if (record.isLive && !record.isLive(value.object)) return false;
    owner_ = value;
    if (record.geometry) record.geometry(value.object, frame_, *this);
    if (!record.items) return true;
    walk({value.object, &record.items()});  // A pool's prototype takes up no space.
    return false;
  }

  void shape(double x, double y, double width, double height, bool round) override {
    // A derived class has its base's bounds.
    if (!found.shapes.empty() && found.shapes.back().owner.object == owner_.object) return;
    found.shapes.push_back({{x, y, width, height}, round, owner_});
  }

  void view(double a, double b, double c, double d, double e, double f) override {
    // To compare with `typeOf<Camera>()` would link a camera into every game.
    const bool isCamera = std::string_view(owner_.type->spelling) == detail::spellType<Camera>();
    const std::optional<Rect> viewport = isCamera ? static_cast<Camera*>(owner_.object)->viewport() : std::nullopt;
    if (viewport) {
      found.views.push_back({{a, b, c, d, e, f}, viewport});
    } else {
      wholeScreen = Transform{a, b, c, d, e, f};
    }
  }

  const Frame& frame_;
  StateView owner_{};
};

void addBox(Canvas& canvas, const Rect& box) { canvas.rect(box.x, box.y, box.width, box.height); }

void clipToView(Canvas& canvas, const CameraView& view, std::span<const CameraView> views, double gameScale) {
  const Rect screen{0, 0, canvas.width() / gameScale, canvas.height() / gameScale};
  if (view.viewport) {
    canvas.beginPath();
    addBox(canvas, *view.viewport);
    return canvas.clip();
  }
  for (const CameraView& other : views) {
    if (!other.viewport) continue;
    canvas.beginPath();
    addBox(canvas, screen);
    addBox(canvas, *other.viewport);
    canvas.clip(FillRule::EvenOdd);
  }
}

}  // namespace

StateShapes findShapes(StateView state, const Frame& frame) {
  ShapeFinder finder(frame);
  finder.walk(state);
  std::vector<CameraView>& views = finder.found.views;
  if (finder.wholeScreen || views.empty()) views.push_back({finder.wholeScreen.value_or(Transform{})});
  return std::move(finder.found);
}

void strokeShapes(Canvas& canvas, std::span<const StateShape> shapes, std::span<const CameraView> views,
                  double gameScale) {
  for (const CameraView& view : views) {
    canvas.save();
    canvas.scale(gameScale, gameScale);
    clipToView(canvas, view, views, gameScale);
    canvas.transform(view.toScreen);
    canvas.beginPath();
    for (const StateShape& shape : shapes) {
      const Rect& box = shape.box;
      if (shape.round) {
        canvas.moveTo(box.right(), box.center().y);
        canvas.arc(box.center().x, box.center().y, std::abs(box.width) / 2, 0, tau);
      } else {
        addBox(canvas, box);
      }
    }
    canvas.resetTransform();
    canvas.stroke();
    canvas.restore();
  }
}

}  // namespace gesso::overlay
