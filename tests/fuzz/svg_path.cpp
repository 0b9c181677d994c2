#include <gesso/canvas/context/canvas.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const gesso::Path2D path(input);
  gesso::Canvas canvas(40, 40, {.threads = 1});
  canvas.fill(path);
  canvas.stroke(path);
  canvas.flush();
}
