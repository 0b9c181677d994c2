#pragma once

#include "engine/devtools/history.hpp"
#include "engine/devtools/overlay_view.hpp"

#include <map>

namespace gesso::overlay {

inline constexpr std::size_t maxGraphs = 4;
inline constexpr int shortestGraph = 75;
inline constexpr int longestGraph = 9600;

/// One number of a state over time.
struct Series {
  std::string path;
  /// By step. NaN where the state had no such number, and nothing where its past is out of reach.
  std::map<std::int64_t, std::optional<double>> values{};
  /// The names of the values that an enum or a bool has had.
  std::map<double, std::string> names{};
};

/// The values of the numbers that are graphed, around the present step.
class Graphs {
 public:
  /// Brings them up to date with `view` and the present. What is missing is played again from `history`, latest
  /// first, for a limited time: a slow game's past comes in over several frames.
  void update(const OverlayView& view, const Simulation& simulation, const History* history);
  /// For a step that has just been played, in place of any later ones.
  void noteStep(const Simulation& simulation);

  const std::vector<Series>& series() const { return series_; }
  /// The steps at the two ends of each graph.
  std::int64_t first() const { return last_ - span_; }
  std::int64_t last() const { return last_; }

 private:
  void follow(std::span<const std::string> paths);
  void sample(const Simulation& simulation);
  void recall(const History& history);

  std::vector<Series> series_;
  std::int64_t last_ = 0;
  std::int64_t span_ = shortestGraph;
  std::optional<int> restarts_;  ///< Of the history that the values belong to.
};

}  // namespace gesso::overlay
