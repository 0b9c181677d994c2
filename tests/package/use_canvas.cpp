#include <gesso/canvas.hpp>

int main() {
  gesso::Canvas canvas(4, 4);
  canvas.setFillStyle("teal");
  canvas.fillRect(0, 0, 4, 4);
  return canvas.getImageData(0, 0, 1, 1).pixel(0, 0) == gesso::Color(0, 128, 128) ? 0 : 1;
}
