#pragma once

#include "sim/physics/kept_contact.hpp"
#include "sim/physics/pace.hpp"
#include "sim/physics/touch.hpp"

namespace gesso {

/// The contacts of one step: found, solved, and then kept and reported.
class Contacts {
 public:
  void prepare(Scene& scene, const WorldStep& step, const Pace& pace, std::size_t solids);
  void solve(soft::Pass pass, soft::Solids& solids, const Pace& pace);
  void rebound(soft::Solids& solids);
  void finish(Scene& scene, const WorldStep& step, Pace& pace);

 private:
  using Batches = soft::Batches<soft::ContactBatch>;
  struct Link {
    int a = 0;  ///< Things.
    int b = 0;
    Batches::Lane place;
    std::uint32_t kept = 0;
    bool grounded = false;
    bool wasTouching = false;
    bool strikes = false;
    float closing = 0;
    float loadBefore = 0;
    Vec2 point;
  };

  void add(const Scene& scene, const Piece& one, const Piece& other, const Manifold& found, const KeptContact* before);
  void report(const Scene& scene, const Link& link, double impulse);
  Collision describe(const KeptContact& contact, const std::vector<std::uint64_t> (&generations)[4]) const;
  void reportEnded();
  bool isCurrent(const KeptContact& contact) const;

  const WorldStep* step_ = nullptr;
  float h_ = 0;
  std::size_t lasting_ = 0;  // How many of the old ones still touch.
  bool rebounds_ = false;
  Batches batches_[2];  // Between movable bodies, and then those with the ground, which so has the last word.
  std::vector<Link> links_;
  std::vector<KeptContact> old_;
  std::vector<KeptContact> kept_;
  std::vector<std::uint64_t> generations_[4];
};

}  // namespace gesso
