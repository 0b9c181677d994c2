// Gradients and patterns in saves. Copies of one change together, so a hash says only whether there is any.

#include "canvas/context/paint_data.hpp"
#include "canvas/path/bounds.hpp"
#include "sim/state/resource.hpp"

#include <algorithm>

namespace gesso {
namespace {

template <typename Handle, typename Data>
struct PaintResource {
  using Value = Handle;
  using Origin = Data;

  static const void* identity(const Value& paint) { return paint.valid() ? &PaintAccess::data(paint) : nullptr; }
  static std::string label(const Value& /*paint*/) { return "paint"; }
  static std::size_t bytes(const Value& /*paint*/) { return sizeof(Data); }
  static Origin originOf(const Value& paint) { return PaintAccess::data(paint); }
  static Result<Value> restore(const Origin& origin, detail::LoadBudget& /*budget*/) {
    if (!canBeDrawn(origin)) return Error{"the paint has a number out of range, or an image that came from no file"};
    return PaintAccess::make(origin);
  }

  static bool canBeDrawn(const GradientData& data) {
    const auto inRange = [](const ColorStop& stop) { return stop.offset >= 0 && stop.offset <= 1; };
    return data.kind >= GradientData::Kind::Linear && data.kind <= GradientData::Kind::Conic &&
           allFinite(data.from.x, data.from.y, data.to.x, data.to.y, data.fromRadius, data.toRadius, data.startAngle) &&
           data.fromRadius >= 0 && data.toRadius >= 0 && data.stops.size() <= maxGradientStops &&
           std::ranges::all_of(data.stops, inRange) && std::ranges::is_sorted(data.stops, {}, &ColorStop::offset);
  }
  static bool canBeDrawn(const PatternData& data) {
    return !data.image.empty() && isFinite(data.transform) && data.repetition >= Repetition::Repeat &&
           data.repetition <= Repetition::NoRepeat;
  }
};

}  // namespace

const detail::StateType& describeResource(detail::TypeTag<CanvasGradient> /*type*/) {
  return detail::resourceType<PaintResource<CanvasGradient, GradientData>>();
}

const detail::StateType& describeResource(detail::TypeTag<CanvasPattern> /*type*/) {
  return detail::resourceType<PaintResource<CanvasPattern, PatternData>>();
}

}  // namespace gesso
