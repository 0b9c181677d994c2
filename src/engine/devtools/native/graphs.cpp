#include "engine/devtools/native/graphs.hpp"

#include "engine/devtools/native/state_node.hpp"
#include "system/process.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::overlay {

void Graphs::follow(std::span<const std::string> paths) {
  std::vector<Series> kept;
  for (const std::string& path : paths.first(std::min(paths.size(), maxGraphs))) {
    const auto known = std::ranges::find(series_, path, &Series::path);
    kept.push_back(known == series_.end() ? Series{path} : std::exchange(*known, {}));
  }
  series_ = std::move(kept);
}

void Graphs::sample(const Simulation& simulation) {
  const StateNode root(simulation.game().members());
  for (Series& series : series_) {
    const std::optional<StateNode> node = root.find(series.path);
    const double value = node ? node->number().value_or(NAN) : NAN;
    series.values[simulation.steps()] = value;
    if (node && node->kind() == StateNode::Kind::Word && !series.names.contains(value)) {
      series.names.emplace(value, node->text());
    }
  }
}

void Graphs::noteStep(const Simulation& simulation) {
  if (series_.empty()) return;
  for (Series& series : series_) {
    auto& values = series.values;
    values.erase(values.lower_bound(simulation.steps()), values.end());
    values.erase(values.begin(), values.lower_bound(simulation.steps() - longestGraph));
  }
  sample(simulation);
}

void Graphs::update(const OverlayView& view, const Simulation& simulation, const History* history) {
  const std::optional<int> restarts = history ? std::optional(history->restarts()) : std::nullopt;
  if (std::exchange(restarts_, restarts) != restarts) series_.clear();
  follow(view.graphed);
  if (series_.empty()) return;

  const std::int64_t now = simulation.steps();
  span_ = std::clamp(view.graphSteps, shortestGraph, longestGraph);
  // A moment that is looked back at is in the middle, with what followed it.
  last_ = std::max(span_, std::clamp(history ? history->last() : now, now, now + span_ / 2));
  if (!history) return noteStep(simulation);
  sample(simulation);
  if (history->canRewind()) recall(*history);
  for (Series& series : series_) {
    auto& values = series.values;
    values.erase(values.upper_bound(last_ + longestGraph), values.end());
    values.erase(values.begin(), values.lower_bound(last_ - longestGraph));
  }
}

void Graphs::recall(const History& history) {
  constexpr double secondsPerFrame = 0.03;
  const double deadline = os::monotonicSeconds() + secondsPerFrame;
  for (std::int64_t step = std::min(last_, history.last()); step >= std::max(first(), history.first()); --step) {
    if (std::ranges::all_of(series_, [&](const Series& series) { return series.values.contains(step); })) continue;
    const std::int64_t from = history.review(step, [&](const Simulation& past) { sample(past); });
    for (Series& series : series_) {
      for (std::int64_t each = from; each <= step; ++each) series.values.try_emplace(each);
    }
    if (os::monotonicSeconds() > deadline) return;
  }
}

}  // namespace gesso::overlay
