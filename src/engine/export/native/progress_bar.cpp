#include "engine/export/native/progress_bar.hpp"

#include "system/process.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <cmath>
#include <cstdio>

namespace gesso {

std::string progressText(double fraction, double secondsSoFar) {
  constexpr int width = 20;
  fraction = clamp(fraction, 0, 1);
  std::string bar(static_cast<std::size_t>(fraction * width), '#');
  bar.resize(width, '-');
  const long left = std::lround(clamp(secondsSoFar * (1 - fraction) / fraction, 0, 1e8));
  char text[80];
  std::snprintf(text, sizeof text, "[%s] %3d%%  %ld:%02ld left", bar.c_str(), static_cast<int>(fraction * 100),
                left / 60, left % 60);
  return text;
}

ProgressBar::ProgressBar()
    : terminal_(os::standardErrorIsTerminal()), started_(os::monotonicSeconds()), shown_(started_) {}

ProgressBar::~ProgressBar() {
  if (terminal_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double fraction) {
  const double now = os::monotonicSeconds();
  if (now - shown_ < (terminal_ ? 0.1 : 2) && fraction < 1) return;
  shown_ = now;
  std::fprintf(stderr, terminal_ ? "\r%s\x1b[K" : "%s\n", progressText(fraction, now - started_).c_str());
}

}  // namespace gesso
