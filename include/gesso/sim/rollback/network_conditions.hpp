#pragma once

namespace gesso {

/// How bad a simulated network is, between one peer and its relay.
struct NetworkConditions {
  double roundTrip = 0;   ///< Seconds.
  double loss = 0;        ///< The share of packets that are lost, in each direction.
  double jitter = 0;      ///< Each packet takes up to this many seconds more or less, and so may overtake another.
  double duplicates = 0;  ///< The share of packets that arrive twice.
};

}  // namespace gesso
