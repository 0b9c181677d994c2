// Only a game for several refers to this file, and through it to all of online play.

#include <gesso/app/run.hpp>

#include "app/net/dial.hpp"
#include "engine/game/simulation_snapshot.hpp"
#include "engine/online/services.hpp"

namespace gesso {

const detail::OnlineServices& detail::onlineServices() {
  static constexpr OnlineServices services{[](const GameRun& local, const MatchRequest* request) {
                                             return online::openInWindow(local, request, {net::dial, net::invitation});
                                           },
                                           [](const GameRun& local) { return online::playHeadless(local, net::dial); },
                                           SimulationSnapshot::withGameHandedOver};
  return services;
}

}  // namespace gesso
