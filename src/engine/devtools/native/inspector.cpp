// Which events are the inspector's, and where its panels go.

#include "engine/devtools/inspector.hpp"

#include "engine/devtools/native/graph_panel.hpp"
#include "engine/devtools/native/panel_style.hpp"
#include "engine/devtools/native/state_tree.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>

namespace gesso::overlay {
namespace {

using Page = OverlayView::Page;

/// The smallest shape at `point`, which is in the game's pixels, or within `reach` of it. Null if there is none.
const StateShape* shapeAt(const StateShapes& found, Vec2 point, double reach) {
  const CameraView* view = nullptr;
  for (const CameraView& other : found.views) {
    if (other.viewport ? other.viewport->contains(point) : !view) view = &other;
  }
  const std::optional<Transform> toWorld = view ? view->toScreen.inverse() : std::nullopt;
  if (!toWorld) return nullptr;
  const Vec2 place = toWorld->map(point);
  const double margin = distance(place, toWorld->map(point + Vec2{reach, 0}));
  const auto area = [](const StateShape& shape) { return shape.box.width * shape.box.height; };
  const StateShape* smallest = nullptr;
  for (const StateShape& shape : found.shapes) {
    const bool hit = shape.round ? distance(place, shape.box.center()) <= shape.box.width / 2 + margin
                                 : shape.box.grown(margin).contains(place);
    if (hit && (!smallest || area(shape) <= area(*smallest))) smallest = &shape;
  }
  return smallest;
}

/// Whether a search takes it. Function keys, buttons and pads keep their meaning.
bool isTypingKey(Key key) { return key < Key::MouseLeft && (key < Key::F1 || key > Key::F12); }

}  // namespace

class Inspector::Impl {
 public:
  explicit Impl(OverlayView& view) : view_(view), tree_(view) {}

  bool handle(const InputEvent& event, Vec2 pointer) {
    pointer_ = pointer;
    if (!view_.shows(Page::State)) typing_ = scrolling_ = false;
    switch (event.type) {
      case InputEvent::Type::KeyDown:
        return view_.visible && (event.key == Key::MouseLeft ? click(event) : press(event));
      case InputEvent::Type::KeyUp:
        // The game hears of every release, since it may have heard of the press.
        if (event.key == Key::MouseLeft) scrolling_ = false;
        if (event.key == spentKey_) spentKey_ = Key::None;
        return false;
      case InputEvent::Type::Text:
        if (typing_ && !(spentKey_ == Key::Slash && event.text == "/")) keep(event);
        return typing_;
      case InputEvent::Type::Wheel: return view_.visible && turnWheel(event);
      case InputEvent::Type::PointerMove:
        if (scrolling_) keep(event);
        return scrolling_;
      case InputEvent::Type::FocusLost:
        scrolling_ = false;
        spentKey_ = Key::None;
        return false;
      default: return false;
    }
  }

  std::optional<Rect> typing() const {
    return typing_ && view_.shows(Page::State) ? std::optional(tree_.layout().field()) : std::nullopt;
  }

  void draw(Canvas& canvas, const Subject& subject) {
    gameIsTyping_ = subject.simulation.capturesText();
    const Vec2 screen{1.0 * canvas.width(), 1.0 * canvas.height()};
    tree_.begin(subject);
    tree_.setArea(arrange(screen));
    for (const auto& [event, pointer] : std::exchange(kept_, {})) apply(event, pointer, subject);
    graphs.update(view_, subject.simulation, subject.history);

    tree_.setArea(arrange(screen));  // A graph may have come or gone.
    pickable_ = view_.page == Page::Shapes ? subject.found : StateShapes();
    gameScale_ = subject.gameScale;
    if (view_.page == Page::Shapes) drawOwner(canvas, subject);
    if (view_.page == Page::State) tree_.draw(canvas, subject, pointer_, typing_);
    for (std::size_t index = 0; index < graphBoxes_.size(); ++index) {
      if (graphBoxes_[index].width <= 0) continue;
      drawGraph(canvas, graphs, index, graphBoxes_[index], subject.simulation.steps(), pointer_);
    }
  }

  Graphs graphs;

 private:
  /// What needs the game's values waits for the next frame.
  void keep(const InputEvent& event) { kept_.emplace_back(event, pointer_); }

  bool pointsAtTree() const { return view_.page == Page::State && tree_.layout().panel.contains(pointer_); }

  std::optional<std::size_t> pointedGraph() const {
    for (std::size_t index = 0; index < std::min(graphBoxes_.size(), view_.graphed.size()); ++index) {
      if (graphBoxes_[index].contains(pointer_)) return index;
    }
    return std::nullopt;
  }

  static const StateShape* pick(const StateShapes& found, Vec2 pointer, double gameScale) {
    constexpr double reach = 3;
    return shapeAt(found, pointer / gameScale, reach / gameScale);
  }

  bool click(const InputEvent& event) {
    typing_ =
        pointsAtTree() && tree_.layout().field().contains(pointer_) && !tree_.layout().clearButton().contains(pointer_);
    if (const std::optional<std::size_t> graph = pointedGraph()) {
      if (closeButtonOf(graphBoxes_[*graph]).contains(pointer_)) {
        view_.graphed.erase(view_.graphed.begin() + static_cast<std::ptrdiff_t>(*graph));
      }
      return true;
    }
    if (!pointsAtTree() && !(view_.page == Page::Shapes && pick(pickable_, pointer_, gameScale_))) return false;
    scrolling_ = pointsAtTree() && tree_.layout().scrollBar().contains(pointer_);
    keep(scrolling_ ? InputEvent::move(pointer_) : event);
    return true;
  }

  bool press(const InputEvent& event) {
    const Key key = event.key;
    if (view_.page != Page::State || !isTypingKey(key)) return false;
    if (key == spentKey_) return true;
    if (typing_ ? key == Key::Escape : key == Key::Slash && !gameIsTyping_) {
      typing_ = !typing_;
      spentKey_ = key;
      return true;
    }
    if (!typing_ && key != Key::PageUp && key != Key::PageDown) return false;
    keep(event);
    return true;
  }

  bool turnWheel(const InputEvent& event) {
    if (pointedGraph()) {
      const double steps = view_.graphSteps * std::exp2(event.value.y / 2);
      view_.graphSteps = static_cast<int>(std::lround(clamp(steps, shortestGraph, longestGraph)));
      return true;
    }
    if (view_.page == Page::State) keep(event);
    return view_.page == Page::State;
  }

  void apply(const InputEvent& event, Vec2 pointer, const Subject& subject) {
    if (event.type == InputEvent::Type::Text) return tree_.type(event.text);
    if (event.type == InputEvent::Type::Wheel) return tree_.scroll(3 * event.value.y);
    if (event.type == InputEvent::Type::PointerMove) return tree_.scrollTo(pointer);
    if (event.key != Key::MouseLeft) return tree_.press(event.key);
    if (view_.page == Page::State) return tree_.click(pointer);
    if (const StateShape* const shape = pick(subject.found, pointer, subject.gameScale)) {
      view_.page = Page::State;
      tree_.reveal(pathTo(StateNode(subject.simulation.game().members()), shape->owner));
    }
  }

  /// Stacks the graphs in the lower right corner, and returns the area for the tree.
  Rect arrange(Vec2 screen) {
    constexpr double gap = 5;
    const double height = screen.y - pageTop - scrubberHeight - gap;
    Rect tree{gap, pageTop, std::round(std::min(clamp(screen.x * 0.45, 350, 460), screen.x - 2 * gap)), height};
    const double beside = screen.x - tree.right() - 2 * gap;
    const bool fitsBeside = beside >= 240;
    const double width = std::min(fitsBeside ? beside : screen.x - 2 * gap, 400.0);
    const std::size_t count = std::min(view_.graphed.size(), maxGraphs);
    const double room = fitsBeside || view_.page != Page::State ? height : height / 2;
    constexpr double leastPitch = 45;
    const std::size_t shown = std::min(count, static_cast<std::size_t>(std::max(1.0, room / leastPitch)));
    const double pitch = std::floor(clamp(room / std::max(1.0, static_cast<double>(shown)), leastPitch, 105));
    const double stack = pitch * static_cast<double>(shown);
    graphBoxes_.assign(count - shown, Rect{});  // The oldest wait for a larger window.
    for (double top = tree.bottom() + gap - stack; graphBoxes_.size() < count; top += pitch) {
      graphBoxes_.push_back({screen.x - gap - width, top, width, pitch - gap});
    }
    if (!fitsBeside) tree.height -= stack;
    return tree;
  }

  /// Marks the shape under the pointer, and names what it belongs to.
  void drawOwner(Canvas& canvas, const Subject& subject) {
    const StateShape* const shape = pointedGraph() ? nullptr : pick(subject.found, pointer_, subject.gameScale);
    if (!shape) return;
    // To find a path is to walk the state, so it is done again only if it no longer leads there.
    const StateNode root(subject.simulation.game().members());
    const std::optional<StateNode> known = root.find(ownerPath_);
    if (!known || known->view().object != shape->owner.object || known->view().type != shape->owner.type) {
      ownerPath_ = pathTo(root, shape->owner);
    }
    markShapes(canvas, {shape, 1}, subject);
    const CellWriter typewriter(canvas);
    const std::string label = ownerPath_.empty() ? "the game" : ownerPath_;
    const double width = std::min(typewriter.width(label) + 12, 1.0 * canvas.width());
    const Rect box{std::round(clamp(pointer_.x + 12, 0, canvas.width() - width)),
                   std::round(std::max(0.0, pointer_.y - 28)), width, 20};
    fillBox(canvas, box, sheetColor);
    typewriter.writeEnd(label, box.position() + Vec2{6, 14}, width - 12, amber);
  }

  OverlayView& view_;
  StateTree tree_;
  std::vector<std::pair<InputEvent, Vec2>> kept_;
  Vec2 pointer_{-1, -1};
  bool typing_ = false;
  bool scrolling_ = false;
  /// The key that began or ended the typing, while it is down. Its repeats must do nothing.
  Key spentKey_ = Key::None;

  // As of the latest frame.
  std::vector<Rect> graphBoxes_;
  StateShapes pickable_;  ///< Their owners may be gone.
  double gameScale_ = 1;
  bool gameIsTyping_ = false;
  std::string ownerPath_;
};

Inspector::Inspector(OverlayView& view) : view_(view), impl_(std::make_unique<Impl>(view_)) {}
Inspector::~Inspector() = default;

bool Inspector::handle(const InputEvent& event, Vec2 pointer) { return impl_->handle(event, pointer); }
void Inspector::noteStep(const Simulation& simulation) { impl_->graphs.noteStep(simulation); }
std::optional<Rect> Inspector::typing() const { return impl_->typing(); }
void Inspector::draw(Canvas& canvas, const Subject& subject) { impl_->draw(canvas, subject); }

}  // namespace gesso::overlay
