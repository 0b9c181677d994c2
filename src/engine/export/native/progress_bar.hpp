#pragma once

#include <string>

namespace gesso {

/// Shows a long job's progress on standard error: in place on a terminal, and as a line now and then in a log.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Takes the bar off a terminal.
  ~ProgressBar();

  void show(double fraction);

 private:
  bool terminal_;
  double started_;
  double shown_;
};

/// Such as "[#####---------------]  25%  1:30 left".
std::string progressText(double fraction, double secondsSoFar);

}  // namespace gesso
