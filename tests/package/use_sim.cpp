#include <gesso/sim.hpp>

int main() {
  gesso::Random random;
  gesso::Particles sparks;
  sparks.burst(random, {0, 0}, 10);
  return sparks.size() == 10 ? 0 : 1;
}
