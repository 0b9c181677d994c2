#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/canvas/svg_export/svg_recorder.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const gesso::Result<gesso::Svg> picture = gesso::decodeSvg(input, "fuzz.svg");
  if (!picture) return;
  gesso::Canvas canvas(40, 40, {.threads = 1});
  gesso::SvgRecorder recorder(canvas);
  picture->draw(canvas, {0, 0, 40, 40});
  if (const std::vector<std::string> ids = picture->ids(); !ids.empty())
    picture->draw(canvas, {5, 5, 30, 20}, {.part = ids.back()});
  canvas.fill(picture->path());
  canvas.flush();
  const gesso::Result<gesso::Svg> again = gesso::decodeSvg(recorder.text(), "exported.svg");
  GESSO_ASSERT(again || again.error().message.find("limit") != std::string::npos, again.error().message.c_str());
}
