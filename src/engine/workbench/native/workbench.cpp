#include "engine/workbench/native/workbench.hpp"

#include "engine/devtools/overlay_style.hpp"
#include "sim/core/report.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

Workbench::Workbench(InteractiveLoop& loop, std::string tweakFile, dev::Link* link)
    : loop_(loop),
      link_(link),
      // A packed game has its values built in. Those of a run that was resumed may have been taken out of the file.
      keeper_(std::move(tweakFile), link ? TweakValues() : loop.run().plan().setup.tweaks) {
  if (loop.run().plan().options().debugTools)
    loop.setHint(link ? "   I O mark   L loop   R restart" : "   I O mark   L loop");
}

bool Workbench::tweaks() const {
  const RunPlan& plan = loop_.run().plan();
  return plan.options().debugTools && !plan.recording() && !loop_.inMatch();
}

double Workbench::panelWidth() const {
  const bool any = !knownTweaks().empty() || (given_ && !given_->empty());
  return tweaks() && loop_.overlay().visible() && any ? overlay::TweakPanel::width : 0;
}

void Workbench::resize(const WindowSize& size) {
  size_ = size;
  panelLeft_ = std::max(1.0, size.points.x - panelWidth());
  const double pixels = panelWidth() == 0 ? size.pixels.x : std::max(1.0, std::round(panelLeft_ * size.density()));
  loop_.resize({{panelLeft_, size.points.y}, {pixels, size.pixels.y}});
}

void Workbench::handle(InputEvent event) {
  if (event.type == InputEvent::Type::PointerMove) pointer_ = event.value;
  if (panelWidth() == 0) panel_.endDrag();
  if (panelWidth() > 0 && panel_.handle(event, pointer_ - Vec2{panelLeft_, 0})) return;
  const Key pressed = event.type == InputEvent::Type::KeyDown && !loop_.isDown(event.key) ? event.key : Key::None;
  if (!loop_.handle(std::move(event)) && loop_.run().plan().options().debugTools) handleKey(pressed);
}

void Workbench::handleKey(Key key) {
  constexpr double secondsUnmarked = 3;
  const RunPosition before = loop_.position();
  if (loop_.inMatch() || (!before.paused && !before.looping)) return;
  const TimeMachine& machine = loop_.timeMachine();
  const std::int64_t usual = std::llround(secondsUnmarked * loop_.run().plan().options().stepRate);
  const std::int64_t now = before.step;
  const Stretch latest{std::max(machine.first(), now - usual), now};
  const Stretch old = before.marked.value_or(latest);
  RunPosition after = before;
  if (key == Key::KeyI) {
    after.marked = {now, old.last > now ? old.last : machine.last()};
  } else if (key == Key::KeyO) {
    after.marked = {old.first < now ? old.first : latest.first, now};
  } else if (key == Key::KeyL && before.looping) {
    after = {.step = now, .paused = true, .speed = before.speed};
  } else if (key == Key::KeyL) {
    after = {.step = old.first, .speed = before.speed, .marked = old, .looping = true};
  } else if (key == Key::KeyR && link_ && !loop_.run().plan().recording()) {
    loop_.timeMachine().startOver();
    link_->noteFreshStart();
    after = {};
  } else {
    return;
  }
  loop_.moveTo(after);
}

void Workbench::followTweaks(double timestamp) {
  constexpr double interval = 0.2;
  const std::string problem = keeper_.problem();
  if (std::abs(timestamp - lookedAt_) >= interval) {
    lookedAt_ = timestamp;
    keeper_.refresh();
    if (!panel_.dragging()) keeper_.save();
  }
  if (keeper_.problem() != problem && !keeper_.problem().empty()) reportLine("gesso: " + keeper_.problem());
  // Until the file has once been read, the run goes on with what it has.
  if (!given_ && !keeper_.problem().empty()) return;

  TweakValues values = keeper_.values();
  if (given_ == values) return;
  const TweakValues changes = given_ ? changesBetween(*given_, values) : TweakValues();
  const bool inRules = std::ranges::any_of(changes, [](const auto& change) {
    const auto known = knownTweaks().find(change.first);
    return known != knownTweaks().end() && known->second.inRules;
  });
  given_ = values;
  loop_.retune(std::make_shared<const TweakValues>(std::move(values)), inRules);
}

std::optional<Screen> Workbench::frame(double timestamp) {
  if (tweaks()) followTweaks(timestamp);
  std::optional<Screen> screen = loop_.frame(timestamp);
  sheets_.clear();
  if (!screen) return screen;
  if (panelLeft_ < size_.points.x) {
    panel_.draw(blankSheet(panelCanvas_, {panelLeft_, 0, overlay::TweakPanel::width, size_.points.y}));
  }
  const dev::Notice notice = link_ ? link_->notice(timestamp) : dev::Notice();
  if (!notice.text.empty()) {
    drawNotice(notice);
  } else if (tweaks() && !keeper_.problem().empty()) {
    drawNotice({keeper_.problem(), true});
  }
  return screen;
}

Canvas& Workbench::blankSheet(std::optional<Canvas>& canvas, const Rect& box) {
  const double density = size_.density();
  const int width = static_cast<int>(box.width);
  const int height = static_cast<int>(box.height);
  if (!canvas || canvas->width() != width || canvas->height() != height || canvas->pixelScale() != density) {
    canvas.emplace(width, height, CanvasOptions{density, 1});
  }
  canvas->reset();
  const auto [across, down] = CanvasAccess::deviceSize(*canvas);
  sheets_.push_back({&*canvas, {std::round(box.x * density), std::round(box.y * density), 1.0 * across, 1.0 * down}});
  return *canvas;
}

void Workbench::drawNotice(const dev::Notice& notice) {
  constexpr double padding = 8;
  constexpr double mostHeight = 160;
  Canvas ruler(1, 1, {.threads = 1});
  ruler.setFont(overlay::font);
  const double room = std::max(1.0, panelLeft_ - 2 * padding);
  const double width = notice.isError ? room : std::min(room, std::ceil(ruler.measureText(notice.text).width) + 1);
  const double height = std::min(mostHeight, std::ceil(ruler.fillParagraph(notice.text, {0, 0, width, 0})));
  const Rect box{panelLeft_ - width - 2 * padding, 0, width + 2 * padding, height + 2 * padding};

  Canvas& canvas = blankSheet(noticeCanvas_, box);
  overlay::fillBox(canvas, {0, 0, box.width, box.height}, notice.isError ? Color(140, 28, 40) : Color(30, 41, 82));
  canvas.setFont(overlay::font);
  canvas.setFillStyle(overlay::white);
  canvas.fillParagraph(notice.text, {padding, padding, width, height + 1});
}

}  // namespace gesso
