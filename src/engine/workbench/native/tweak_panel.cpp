#include "engine/workbench/native/tweak_panel.hpp"

#include "engine/devtools/native/panel_style.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>

namespace gesso::overlay {
namespace {

constexpr double panelMargin = 14;
constexpr double titleHeight = 36;
constexpr double headingHeight = 20;
constexpr double rowGap = 10;
constexpr Color backdrop{19, 21, 29};
constexpr Color warningText{255, 128, 128};

void drawRow(Canvas& canvas, const TweakPanel::Row& row) {
  const CellWriter writer(canvas);
  const bool changed = !row.text.empty();
  const bool fits =
      row.tweak &&
      (!changed || std::visit([&](const auto& kind) { return kind.read(row.text).has_value(); }, row.tweak->kind));
  const std::string label = fits ? TweakControl{*row.tweak, row.text}.label() : row.tweak ? row.text + '?' : "not used";
  const double right = changed ? row.resetButton().x : row.heading.right();
  const double baseline = row.heading.y + 14;
  const double taken = std::min(writer.width(label), 0.6 * row.heading.width);
  writer.writeStart(label, {right - taken, baseline}, taken + 1, fits ? (changed ? amber : grey) : warningText);
  writer.writeStart(row.name, {row.heading.x, baseline}, right - taken - row.heading.x - 8, paleText);
  if (changed) drawCross(canvas, row.resetButton().center() + Vec2{3, 0}, grey);
  if (row.tweak) TweakControl{*row.tweak, row.text}.draw(canvas, row.control);
}

}  // namespace

std::vector<TweakPanel::Row> TweakPanel::rows() const {
  TweakValues values = keeper_.values();
  std::vector<Row> rows;
  for (const auto& [name, tweak] : knownTweaks()) {
    const auto given = values.extract(name);
    rows.push_back({name, given ? given.mapped() : "", &tweak});
  }
  for (const auto& [name, text] : values) rows.push_back({name, text});
  double top = titleHeight + rowGap - scroll_;
  for (Row& row : rows) {
    row.heading = {panelMargin, top, width - 2 * panelMargin, headingHeight};
    row.control = {panelMargin, row.heading.bottom(), row.heading.width,
                   row.tweak ? TweakControl{*row.tweak, {}}.height() : 0};
    top = row.control.bottom() + rowGap;
  }
  return rows;
}

bool TweakPanel::handle(const InputEvent& event, Vec2 pointer) {
  using Type = InputEvent::Type;
  constexpr double pointsPerNotch = 45;
  const bool button = event.key >= Key::MouseLeft && event.key < Key::PadA;
  if (drag_ && event.type == Type::PointerMove) {
    dragTo(pointer);
    return true;
  }
  // The game hears of every release, since it may have heard of the press.
  if ((event.type == Type::KeyUp && event.key == Key::MouseLeft) || event.type == Type::FocusLost) endDrag();
  if (pointer.x < 0) return false;
  if (event.type == Type::KeyDown && event.key == Key::MouseLeft) press(pointer);
  if (event.type == Type::Wheel && !drag_) scroll_ += pointsPerNotch * event.value.y;
  return event.type == Type::Wheel || (event.type == Type::KeyDown && button);
}

void TweakPanel::press(Vec2 pointer) {
  if (pointer.y < titleHeight) return;
  for (const Row& row : rows()) {
    if (!row.text.empty() && row.resetButton().contains(pointer)) return keeper_.set(row.name, "");
    const Rect reach{0, row.control.y, width, row.control.height + rowGap / 2};
    if (!row.tweak || !reach.contains(pointer)) continue;
    drag_ = {row, pointer};
    return dragTo(pointer);
  }
}

void TweakPanel::dragTo(Vec2 pointer) {
  if (!drag_) return;
  const Row& row = drag_->row;
  keeper_.set(row.name, TweakControl{*row.tweak, row.text}.dragged(row.control, drag_->from, pointer));
}

void TweakPanel::draw(Canvas& canvas) {
  const double height = canvas.height();
  std::vector<Row> shown = rows();
  const double length = shown.empty() ? 0 : shown.back().control.bottom() + rowGap + scroll_;
  const double scroll = clamp(scroll_, 0, std::max(0.0, length - height));
  if (std::exchange(scroll_, scroll) != scroll) shown = rows();

  fillBox(canvas, {0, 0, width, height}, backdrop);
  canvas.setFont(font);
  for (const Row& row : shown) {
    if (row.control.bottom() > 0 && row.heading.y < height) drawRow(canvas, row);
  }
  if (length > height) {
    const double room = height - titleHeight;
    const double share = room / (length - titleHeight);
    fillBox(canvas, {width - 5, titleHeight + scroll_ * share, 3, room * share}, faintText);
  }
  fillBox(canvas, {0, 0, width, titleHeight}, backdrop);
  fillBox(canvas, {0, titleHeight - 1, width, 1}, ruleColor);
  const std::string& path = keeper_.path();
  CellWriter(canvas).writeEnd(path.substr(path.find_last_of("/\\") + 1), {panelMargin, 22}, width - 2 * panelMargin,
                              white);
}

}  // namespace gesso::overlay
