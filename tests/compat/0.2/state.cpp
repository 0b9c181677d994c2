// Plays the game of everything.hpp, and opens the save that 0.2 made of it. The argument is this folder.

#include "../0.1/check.hpp"
#include "everything.hpp"

#include <sstream>

namespace compat {
namespace {

/// What holds after 40 steps, whether they were played or loaded.
void checkGame(const Everything& game) {
  const Forms& forms = game.forms;
  CHECK(forms.mood == Mood::Angry && forms.rights == (Read | Write) && static_cast<int>(forms.unnamed) == 77);
  CHECK(forms.text == "Zoë \"says\"\n\\\xff" && forms.view == "seen" && forms.numbers.at(1) == -1e300);
  CHECK(forms.named.at("tin").worth == 1 && forms.nested == 4 && std::get<Coin>(forms.either).worth == 9);
  CHECK(forms.shared == forms.sharedAgain && forms.shared->worth == 12 && forms.purse.coins == 31);
  CHECK(dynamic_cast<const Sword&>(*forms.item).edge == 6);

  const Resources& resources = game.resources;
  CHECK(resources.assets.image("tiles").width() == 16 && !resources.assets.shader("plain").empty());
  CHECK(resources.sheet.findFrame("blue") == 1 && resources.cells.frames().size() == 2);
  CHECK(resources.map.findObject("door") && !resources.file.empty() && !resources.shader.empty());
  CHECK(isAbout(resources.chord.duration(), 0.25) && isAbout(resources.song.duration(), 0.5));
  CHECK(resources.bitmapFont.family() == "Tiny" && resources.gridFont.pixelSize() == 8);
  CHECK(resources.svg.shapes("mark").size() == 1 && isAbout(resources.measure.length(), 70));
  CHECK(resources.gradient.valid() && resources.pattern.valid() && !resources.batch.empty());

  const Yard& yard = game.yard;
  const Body& crate = *yard.world.bodies.find(yard.crate);
  CHECK(isAbout(crate.position.y, 42, 0.2) && isAbout(crate.rotationAt({}), 0, 0.01));
  CHECK(yard.world.raycast({40, 0}, {40, 60}, yard.filter).value().body == yard.crate);
  CHECK(yard.world.joints.find(yard.rope)->travel() < 11 && yard.way.direction({24, 24}) == Vec2{1, 0});
  CHECK(isAbout(yard.world.characters.find(yard.hero)->position.y, 43, 0.2) && yard.horde.at(1).body.position.x > 40);

  const Show& show = game.show;
  CHECK(show.speech.length() == 15 && show.speech.shown() == 5 && show.popups.all().size() == 1);
  CHECK(show.menu.rows().size() == 3 && show.menu.rowBounds(1).height == 30 && !show.lobby.closed());
  CHECK(show.wind({3, 4}) == Noise({.seed = 7, .frequency = 0.01, .octaves = 3})({3, 4}));
}

void checkPlay(Harness<Everything>& run) {
  CHECK(std::ranges::any_of(run.listen(20), [](float sample) { return std::abs(sample) > 0.01; }));
  const ImageData picture = run.picture();
  CHECK(looksLike(picture.pixel(150, 5), "teal") && looksLike(picture.pixel(130, 10), "lime"));
}

std::set<std::string> linesOf(const std::string& text) {
  std::set<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.insert(line);
  return lines;
}

/// A release that moves a value says so here.
void checkNothingIsLost(const std::string& stored, const Everything& loaded) {
  const std::set<std::string> kept = linesOf(serializeState(loaded));
  for (const std::string& line : linesOf(stored)) noteCheck(kept.contains(line), line.c_str(), "whole.save", 0);
}

}  // namespace
}  // namespace compat

int main(int argc, char** argv) {
  using namespace compat;
  if (argc != 2) return 2;
  Harness<Everything> run(Everything::options());
  run.step(40);
  checkGame(run.game());
  checkPlay(run);

  const std::string stored = textOfFile(std::string(argv[1]) + "/stored/whole.save");
  run.game() = *deserializeState<Everything>(stored, "whole.save", {.resources = {.song = run.game().resources.song}});
  checkGame(run.game());
  checkNothingIsLost(stored, run.game());
  checkPlay(run);
  return exitStatus();
}
