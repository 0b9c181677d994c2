// Writes a trace of layers and its picture, for a browser to play with off-screen canvases: record_layers TRACE PNG

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace_recorder.hpp>

namespace gesso {
namespace {

constexpr int cell = 80;
constexpr int columns = 9;
constexpr int operations = 26;
constexpr int styles = 10;

/// Shapes that overlap, erase one another and reach out of the cell.
void drawGroup(Canvas& canvas) {
  canvas.setFillStyle("#e11d48");
  canvas.fillRect(12, 14, 36, 32);
  canvas.setFillStyle("#0ea5e9c0");
  canvas.fill(Path2D("M30 26L90 40L36 66z"));
  canvas.setGlobalCompositeOperation("destination-out");
  canvas.fillRect(18, 20, 10, 12);
}

void drawLayer(Canvas& canvas, const LayerOptions& options = {}) {
  canvas.beginLayer(options);
  drawGroup(canvas);
  canvas.endLayer();
}

void drawStyled(Canvas& canvas, int style) {
  if (style % 2 == 0) canvas.setGlobalAlpha(0.55);
  if (style == 1 || style == 2) canvas.setFilter("blur(2px) hue-rotate(90deg)");
  if (style >= 3 && style <= 5) {
    canvas.setShadowColor("#000a");
    canvas.setShadowBlur(4 * (style - 3));
    canvas.setShadowOffsetX(5);
    canvas.setShadowOffsetY(4);
  }
  if (style == 6) return drawLayer(canvas, {.filter = "drop-shadow(3px 4px 2px navy) sepia(50%)"});
  if (style == 7) return drawLayer(canvas, {.filter = "blur(6px)"});
  if (style < 8) return drawLayer(canvas);
  canvas.transform(0.8, 0.3, -0.3, 0.8, 18, 0);
  canvas.beginLayer();
  canvas.setFillStyle("gold");
  canvas.fillRect(4, 30, 60, 24);
  canvas.setGlobalCompositeOperation(style == 8 ? "source-atop" : "multiply");
  drawLayer(canvas);
  canvas.endLayer();
}

void drawCell(Canvas& canvas, int index) {
  const int row = index / columns;
  canvas.save();
  canvas.translate(cell * (index % columns), cell * row);
  canvas.clip(Path2D("M2 2h76v76h-76z"));
  canvas.setFillStyle("#84cc16d0");
  canvas.fillRect(0, 0, 60, 56);
  if (index < operations) {
    canvas.setGlobalCompositeOperation(static_cast<CompositeOperation>(index < 11 ? index : index + 1));
    canvas.setGlobalAlpha(0.8);
    drawLayer(canvas);
  } else {
    drawStyled(canvas, index - operations);
  }
  canvas.restore();
}

bool record(const char* trace, const char* picture) {
  Canvas canvas(cell * columns, cell * (operations + styles) / columns);
  TraceRecorder recorder = *TraceRecorder::start(canvas, trace);
  for (int index = 0; index < operations + styles; ++index) drawCell(canvas, index);
  return recorder.finish() && canvas.savePng(picture);
}

}  // namespace
}  // namespace gesso

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  return gesso::record(argv[1], argv[2]) ? 0 : 1;
}
