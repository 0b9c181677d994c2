// A chain, a bridge and a net of springs. Drag any point.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Springs {
  SpringNetwork network;
  std::optional<int> held;
  bool heldWasPinned = false;

  Springs() {
    network.gravity = {0, 700};
    addRow({150, 60}, {-18, 20}, 7, [](int i) { return i == 0; });
    addRow({250, 60}, {42, 0}, 13, [](int i) { return i == 0 || i == 12; });

    constexpr int columns = 9;
    for (int row = 0; row < 5; ++row) {
      const int first =
          addRow({330.0 + 16 * row, 290.0 + 30 * row}, {44, 0}, columns, [&](int i) { return row == 0 && i % 4 == 0; });
      for (int i = first; row > 0 && i < first + columns; ++i) network.connect(i - columns, i, 34, 500, 4);
    }
  }

  /// Returns the index of its first point.
  int addRow(Vec2 start, Vec2 stride, int count, auto isPinned) {
    const int first = static_cast<int>(network.points().size());
    for (int i = 0; i < count; ++i) {
      network.add({.position = start + stride * i, .drag = 0.5, .pinned = isPinned(i)});
      if (i > 0) network.connect(first + i - 1, first + i, length(stride), 900, 4);
    }
    return first;
  }

  void update(Step& step) {
    const Input& input = step.input();
    if (input.pressed(Key::KeyR)) *this = {};
    if (!held && input.down(Key::MouseLeft)) {
      held = network.nearest(input.pointer(), 24);
      if (held) heldWasPinned = network.points()[*held].pinned;
    }
    if (const auto near = network.nearest(input.pointer(), 24); near && input.pressed(Key::MouseRight)) {
      bool& pinned = held == near ? heldWasPinned : network.points()[*near].pinned;
      pinned = !pinned;
    }
    if (held) {
      SpringPoint& point = network.points()[*held];
      point.velocity = (input.pointer() - point.position) / step.dt();  // So that it can be thrown.
      point.position = input.pointer();
      point.pinned = input.down(Key::MouseLeft) || heldWasPinned;
      if (!input.down(Key::MouseLeft)) held.reset();
    }
    network.update(step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    if (held) fillCircle(canvas, network.at(*held, frame), 20, Color("#ff6b6b30"));
    drawSprings(canvas, network, frame);
    drawHints(canvas, {{"Drag", "pull a point"}, {"Right click", "pin or free it"}, {"R", "start again"}});
  }
};

int main(int argc, char** argv) { return run<Springs>(argc, argv, {.title = "Springs", .background = "#f7f8fc"}); }
