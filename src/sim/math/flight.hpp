#pragma once

#include <gesso/sim/math/functions.hpp>

namespace gesso {

/// The exact solution of dv/dt = acceleration - drag v over some time, for numbers or vectors.
class Flight {
 public:
  Flight(double drag, double time) {
    const double u = drag * time;
    if (u < 1e-3) {  // The closed form below would cancel, so take its Taylor series.
      fall_ = time * time * (1.0 / 2 - u * (1.0 / 6 - u * (1.0 / 24 - u * (1.0 / 120))));
      drift_ = time - drag * fall_;
      kept_ = 1 - drag * drift_;
    } else {
      kept_ = math::exp(-u);
      drift_ = (1 - kept_) / drag;
      fall_ = (time - drift_) / drag;
    }
  }

  template <typename T>
  T travel(T velocity, T acceleration) const {
    return velocity * drift_ + acceleration * fall_;
  }
  template <typename T>
  T velocityAfter(T velocity, T acceleration) const {
    return velocity * kept_ + acceleration * drift_;
  }

 private:
  double kept_;
  double drift_;
  double fall_;
};

/// How long `velocity` takes to reach 0 under an `acceleration` of the opposite sign.
inline double timeToStop(double velocity, double acceleration, double drag) {
  const double withoutDrag = -velocity / acceleration;
  const double u = drag * withoutDrag;
  return u < 1e-6 ? withoutDrag * (1 - u / 2) : math::log(1 + u) / drag;
}

}  // namespace gesso
