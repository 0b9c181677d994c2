#include <gesso/sim/physics/spring_network.hpp>

#include <gesso/sim/core/assert.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

constexpr double leastSubstepsPerSecond = 480;
constexpr double maxSubsteps = 4096;

bool canMove(const SpringPoint& point) {
  return isFinite(point.position) && isFinite(point.velocity) && point.mass > 0 && isAmount(point.drag);
}

}  // namespace

int SpringNetwork::add(const SpringPoint& point) {
  points_.push_back(point);
  previous_.push_back(point.position);
  return static_cast<int>(points_.size()) - 1;
}

void SpringNetwork::connect(int a, int b, double restLength, double stiffness, double damping) {
  if (expect(a != b && std::min(a, b) >= 0 && std::max(a, b) < std::ssize(points_),
             "SpringNetwork: a spring needs two different points that have been added") &&
      expect(isAmount(restLength) && isAmount(stiffness) && isAmount(damping),
             "SpringNetwork: a spring's rest length, stiffness and damping must be finite and not negative")) {
    links_.push_back({a, b, restLength, stiffness, damping});
  }
}

void SpringNetwork::disconnect(int a, int b) {
  std::set<std::array<int, 3>>& places = places_.sorted;
  const auto placeOf = [&](int index) {
    return std::array{std::min(links_[index].a, links_[index].b), std::max(links_[index].a, links_[index].b), index};
  };
  for (auto index = static_cast<int>(places.size()); index < std::ssize(links_); ++index) places.insert(placeOf(index));
  for (;;) {
    const auto found = places.lower_bound({std::min(a, b), std::max(a, b), 0});
    if (found == places.end() || (*found)[0] != std::min(a, b) || (*found)[1] != std::max(a, b)) return;
    const int index = (*found)[2];
    const int last = static_cast<int>(links_.size()) - 1;
    places.erase(found);
    places.erase(placeOf(last));
    links_[index] = links_[last];
    links_.pop_back();
    if (index < last) places.insert(placeOf(index));
  }
}

/// An upper bound, by Gershgorin's circles, on how fast any mode swings or decays, per second.
double SpringNetwork::fastestRate() {
  work_.assign(points_.size(), {});
  for (const SpringLink& link : links_) {
    for (const int end : {link.a, link.b}) {
      work_[end].stiffness += link.stiffness;
      work_[end].damping += link.damping;
    }
  }
  double fastest = 0;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if (points_[i].pinned) continue;
    const double mass = points_[i].mass;
    fastest = std::max(fastest, std::sqrt(2 * work_[i].stiffness / mass) + 2 * work_[i].damping / mass);
  }
  return fastest;
}

/// Semi-implicit Euler.
void SpringNetwork::substep(double dt) {
  for (const SpringLink& link : links_) {
    const SpringPoint& a = points_[link.a];
    const SpringPoint& b = points_[link.b];
    const Vec2 span = b.position - a.position;
    const double distance = length(span);
    const Vec2 along = distance > 0 ? span / distance : Vec2{1, 0};
    const double stretchRate = dot((b.pinned ? Vec2{} : b.velocity) - (a.pinned ? Vec2{} : a.velocity), along);
    const Vec2 pull = along * (link.stiffness * (distance - link.restLength) + link.damping * stretchRate);
    work_[link.a].force += pull;
    work_[link.b].force -= pull;
  }
  for (std::size_t i = 0; i < points_.size(); ++i) {
    SpringPoint& point = points_[i];
    const Vec2 force = std::exchange(work_[i].force, {});
    if (point.pinned) continue;
    point.velocity = (point.velocity + (force / point.mass + gravity) * dt) * work_[i].kept;
    point.position += point.velocity * dt;
  }
}

void SpringNetwork::update(double dt) {
  if (!checkStep(dt, "SpringNetwork") ||
      !expect(isFinite(gravity) && std::ranges::all_of(points_, canMove),
              "SpringNetwork: numbers must be finite, each mass above 0 and no drag negative; it was not moved")) {
    return;
  }
  std::ranges::transform(points_, previous_.begin(), &SpringPoint::position);
  if (dt == 0) return;

  // Stability needs half as many sub-steps a second as the fastest rate; four times that keeps it accurate as well.
  const double perSecond = std::max(leastSubstepsPerSecond, 2 * fastestRate());
  if (!expect(isFinite(perSecond), "SpringNetwork: too stiff for its masses; it was not moved")) return;
  const double wanted = std::max(1.0, std::ceil(dt * perSecond - 1e-6));
  const bool keepsUp =
      expect(wanted <= maxSubsteps, "SpringNetwork: a step needs over 4,096 sub-steps, so it runs slow");
  const double each = keepsUp ? dt / wanted : 1 / perSecond;
  for (std::size_t i = 0; i < points_.size(); ++i) work_[i].kept = math::exp(-points_[i].drag * each);
  for (int count = static_cast<int>(std::min(wanted, maxSubsteps)); count > 0; --count) substep(each);

  if (expect(std::ranges::all_of(points_, canMove), "SpringNetwork: too fast to follow; it was stopped")) return;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    points_[i].position = previous_[i];
    points_[i].velocity = {};
  }
}

Vec2 SpringNetwork::at(int point, const Frame& frame) const {
  GESSO_ASSERT(point >= 0 && point < std::ssize(points_), "SpringNetwork: there is no point with that index");
  return lerp(points_[point].position, previous_[point], 1 - frame.alpha);
}

void SpringNetwork::teleport(int point, Vec2 to) {
  GESSO_ASSERT(point >= 0 && point < std::ssize(points_), "SpringNetwork: there is no point with that index");
  points_[point].position = previous_[point] = to;
}

std::optional<int> SpringNetwork::nearest(Vec2 place, double reach) const {
  std::optional<int> best;
  for (int i = 0; i < std::ssize(points_); ++i) {
    if (const double distance = length(points_[i].position - place); distance <= reach) {
      reach = distance;
      best = i;
    }
  }
  return best;
}

bool SpringNetwork::gessoFinishLoad() {
  places_ = {};
  return previous_.size() == points_.size() && std::ranges::all_of(links_, [&](const SpringLink& link) {
           return std::min(link.a, link.b) >= 0 && std::max(link.a, link.b) < std::ssize(points_) &&
                  isAmount(link.restLength) && isAmount(link.stiffness) && isAmount(link.damping);
         });
}

}  // namespace gesso
