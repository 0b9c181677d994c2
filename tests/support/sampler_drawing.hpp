#pragma once

#include <gesso/canvas/context/canvas.hpp>

namespace gesso::test {

inline constexpr int samplerSize = 240;

/// Uses every kind of argument that a trace has to write, and every call beyond the web's API.
inline void drawSampler(Canvas& canvas) {
  ImageData pixels(16, 16);
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) pixels.setPixel(x, y, Color::hsl(x * 20, 0.8, y < 8 ? 0.6 : 0.35));
  }
  const Image image(pixels);

  CanvasGradient linear = Canvas::createLinearGradient(0, 0, 0, samplerSize);
  CanvasGradient radial = Canvas::createRadialGradient(85, 25, 2, 90, 30, 25);
  CanvasGradient conic = Canvas::createConicGradient(1, 150, 30);
  for (CanvasGradient* gradient : {&radial, &conic}) {
    gradient->addColorStop(0, "gold");
    gradient->addColorStop(1, Color(200, 0, 80, 200));
  }
  linear.addColorStop(0, "white");
  linear.addColorStop(1, "lightblue");
  CanvasPattern pattern = Canvas::createPattern(image);
  pattern.setTransform(Transform::rotation(0.5));
  canvas.setFillStyle(linear);
  canvas.fillRect(0, 0, samplerSize, samplerSize);

  double left = 5;
  for (const Paint& paint : {Paint(Color("teal")), Paint(radial), Paint(conic), Paint(pattern)}) {
    canvas.setFillStyle(paint);
    canvas.beginPath();
    canvas.roundRect(left, 5, 50, 50, {4, {20, 10}});
    canvas.fill();
    left += 60;
  }

  Path2D shape("M0 0h20q10 10 0 20c-5 9-15 9-20 0a5 10 20 0 1 0-20z");
  shape.moveTo(15, 10);
  shape.arc(10, 10, 5, 0, 7);
  Path2D placed;
  placed.addPath(shape, {1.5, 0.2, 0.3, 1.2, 15, 65});
  placed.addPath(shape, {-1.5, 0, 0, 1.2, 105, 65});
  canvas.save();
  canvas.setShadowColor(Color(0, 0, 0, 128));
  canvas.setShadowBlur(4);
  canvas.setShadowOffsetY(3);
  canvas.setFillStyle("tomato");
  canvas.fill(placed, FillRule::EvenOdd);
  canvas.restore();
  canvas.setLineDash({6, 5});
  canvas.setLineWidth(3);
  canvas.setLineCap(LineCap::Round);
  canvas.strokeRect(130, 70, 100, 30);

  canvas.putImageData(pixels, 5, 115);
  canvas.drawImage(image, 4, 4, 8, 8, 30, 115, 32, 32);
  const SpriteInstance sprites[] = {{{0, 0, 8, 16}, {2, 0, 0, 2, 70, 115}, {255, 128, 128, 200}},
                                    {{8, 0, 8, 16}, {0, 2, -2, 0, 130, 115}}};
  canvas.drawSprites(image, sprites);
  const CircleInstance circles[] = {{150, 130, 12, Color("navy")}, {165, 130, 12, {255, 0, 0, 128}}};
  canvas.fillCircles(circles);
  canvas.drawImage(canvas, 0, 0, 120, 60, 180, 115, 60, 30);

  canvas.setFillStyle("black");
  canvas.setFont("18px 'Liberation Sans'");
  canvas.fillParagraph("A \"paragraph\" that wraps, 和一些中文。", {5, 160, 200, 80});
}

}  // namespace gesso::test
