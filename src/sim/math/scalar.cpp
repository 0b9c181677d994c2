#include <gesso/sim/math/scalar.hpp>

#include <cmath>

namespace gesso {

double wrap(double value, double low, double high) {
  if (value >= low && value < high) return value;
  if (!(low < high)) return low;
  const double offset = std::fmod(value - low, high - low);
  const double wrapped = offset < 0 ? high + offset : low + offset;
  return wrapped < high ? wrapped : low;
}

}  // namespace gesso
