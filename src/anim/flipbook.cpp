#include <gesso/anim/flipbook.hpp>

#include "anim/ticks.hpp"
#include "math/checks.hpp"

namespace gesso {

FlipbookClip FlipbookClip::strip(int count, double framesPerSecond, int row) {
  FlipbookClip clip{.frameTime = framesPerSecond > 0 ? 1 / framesPerSecond : 0};
  if (!expect(count <= 32'767, "FlipbookClip: a strip has at most 32,767 frames")) return clip;
  for (int column = 0; column < count; ++column) clip.cells.push_back({column, row});
  return clip;
}

bool FlipbookClip::valid() const { return !cells.empty() && isFinite(frameTime) && ticks::fromSeconds(frameTime) > 0; }

Flipbook::Flipbook(FlipbookClip clip) {
  if (expect(clip.valid(), "Flipbook: a clip needs at least one cell and a frame time above 0")) {
    clip_ = std::move(clip);
  }
}

void Flipbook::update(double dt) {
  if (!checkStep(dt, "Flipbook")) return;
  const bool wasFinished = finished();
  if (!wasFinished) elapsed_ = ticks::add(elapsed_, dt);
  justFinished_ = !wasFinished && finished();
}

void Flipbook::restart() {
  elapsed_ = 0;
  justFinished_ = false;
}

std::int64_t Flipbook::framesPlayed() const {
  return clip_.valid() ? elapsed_ / ticks::fromSeconds(clip_.frameTime) : 0;
}

bool Flipbook::gessoSound() const { return ticks::areCounts(elapsed_); }

int Flipbook::frame() const {
  const std::int64_t count = std::ssize(clip_.cells);
  if (count == 0) return 0;
  return static_cast<int>(clip_.loop ? framesPlayed() % count : std::min(framesPlayed(), count - 1));
}

GridCell Flipbook::cell() const { return clip_.cells.empty() ? GridCell{} : clip_.cells[frame()]; }

bool Flipbook::finished() const { return !clip_.loop && framesPlayed() >= std::ssize(clip_.cells); }

}  // namespace gesso
