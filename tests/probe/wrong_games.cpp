// This must not compile, and the errors must say what to write instead.

#include <gesso/gesso.hpp>

using namespace gesso;

struct DrawIsNotConst {
  void draw(Canvas& canvas);
};
template int gesso::run<DrawIsNotConst>(int, char**, const RunOptions&);

struct UpdateTakesSeconds {
  void update(double dt);
  void draw(Canvas& canvas) const;
};
template int gesso::run<UpdateTakesSeconds>(int, char**, const RunOptions&);

struct StartTakesNothing {
  void start();
  void draw(Canvas& canvas) const;
};
template int gesso::run<StartTakesNothing>(int, char**, const RunOptions&);

struct DurationIsNotConst {
  double duration();
  void draw(Canvas& canvas) const;
};
template int gesso::run<DurationIsNotConst>(int, char**, const RunOptions&);

struct InheritsItsList : Object {
  int health = 0;
};
template std::uint64_t gesso::hashState(const InheritsItsList&);

struct LeavesOutItsBase : Object {
  int health = 0;
  GESSO_FIELDS(health)
};
template std::uint64_t gesso::hashState(const LeavesOutItsBase&);

struct EntersWithAStep {
  void enter(Step& step);
};
const Scenes<EntersWithAStep> scenes{EntersWithAStep{}};

class UpdateIsPrivate {
  void update(Step& step);

 public:
  void draw(Canvas& canvas) const;
};
template int gesso::run<UpdateIsPrivate>(int, char**, const RunOptions&);

struct HoldsAPointer {
  std::vector<int*> targets;
};
template std::string gesso::serializeState(const HoldsAPointer&);

struct HoldsAWeakPointer {
  std::weak_ptr<int> target;
};
template std::string gesso::serializeState(const HoldsAWeakPointer&);

class KeepsItsMembersPrivate {
  int gold_ = 0;
};
template std::string gesso::serializeState(const std::optional<KeepsItsMembersPrivate>&);

template std::string gesso::serializeState(const long double&);

const ParticleStyle rangeOfGravity{.gravity = {20, 90}};
