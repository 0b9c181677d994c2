// This must not compile, and the errors must say what to write instead.

#include <gesso/runner/run.hpp>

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
