#include <gesso/sim/math/vec2.hpp>

#include <gmock/gmock.h>

#include "engine/saves/player.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(SaveFolder, AnyNameStaysInsideTheFolderAndComesBack) {
  const TempFolder folder;
  const std::string path = folder / "Jörg/セーブ データ";
  const std::set<std::string> slots{"一", "../up", "/root", ".", "a.b", "50%", "%41", "c:\\d", std::string(64, '\n')};
  Player first(path);
  for (const std::string& slot : slots) first.save(slot, slot);
  Player second(path);
  for (const std::string& slot : slots) EXPECT_EQ(*second.load<std::string>(slot), slot);
  EXPECT_THAT(folder.names(), ElementsAre("Jörg"));

  second.slots.erase("一");
  second.endStep();
  EXPECT_EQ(*Player(path).load<std::string>("一"), "");
}

TEST(SaveFolder, NamesThatDifferInCaseOrThatWindowsReservesAreSlotsOfTheirOwn) {
  const TempFolder folder;
  const std::vector<std::string> slots{"best", "Best", "BEST", "con", "NUL", "com1", "aux.old", "end.", "é", "É"};
  Player first(folder.path());
  for (const std::string& slot : slots) first.save(slot, slot);
  EXPECT_EQ(folder.names().size(), slots.size());
  first.slots.erase("best");
  first.endStep();
  Player second(folder.path());
  for (const std::string& slot : slots) EXPECT_EQ(*second.load<std::string>(slot), slot == "best" ? "" : slot);
}

TEST(SaveFolder, AFileThatWasLoadedWholeIsReplacedWithNoBackup) {
  const TempFolder folder;
  folder.write("a.save", serializeState(1));
  Player player(folder.path());
  EXPECT_EQ(*player.load<int>("a"), 1);
  for (const int value : {2, 3}) player.save("a", value);
  EXPECT_THAT(contentsOf(folder), ElementsAre(serializeState(3)));
}

TEST(SaveFolder, OneOfAnOlderFormatIsKeptForTheReleaseThatWroteIt) {
  const TempFolder folder;
  const std::string old = "gesso state 1\nvalue = 1\nend\n";
  folder.write("a.save", old);
  Player player(folder.path());
  player.save("a", *player.load<int>("a") + 1);
  EXPECT_EQ(folder.read("a.save.backup"), old);
}

TEST(SaveFolder, AnyOtherIsKeptAndNoBackupReplacesAnother) {
  const WarningLog quiet;
  const TempFolder folder;
  const std::pair<std::string, std::string> files[] = {{"a.save.unreadable", "gesso state 3\nmuch progress"},
                                                       {"a.save.unreadable-2", "gesso state 2\nx = 4p\nend\n"},
                                                       {"a.save.unreadable-3", ""},
                                                       {"a.save.backup", "gesso state 2\nx = 1\nz = 4200\nend\n"},
                                                       {"a.save.backup-2", "gesso state 2\nx = 1 # my notes\nend\n"}};
  for (const auto& [backup, text] : files) {
    folder.write("a.save", text);
    Player player(folder.path());
    (void)player.load<Vec2>("a");
    player.save("a", Vec2{5, 6});
  }
  for (const auto& [backup, text] : files) EXPECT_EQ(folder.read(backup), text) << backup;
  EXPECT_EQ(folder.names().size(), 6U);
  EXPECT_EQ(folder.read("a.save"), serializeState(Vec2{5, 6}));
}

TEST(SaveFolder, OneThatWasNeverLoadedIsKeptWhenItIsReplacedOrErased) {
  const TempFolder folder;
  folder.write("a.save", serializeState(1));
  folder.write("b.save", serializeState(2));
  Player player(folder.path());
  player.save("a", 3);
  player.slots.erase("b");
  player.endStep();
  EXPECT_THAT(folder.names(), ElementsAre("a.save", "a.save.backup", "b.save.backup"));
  EXPECT_EQ(folder.read("b.save.backup"), serializeState(2));
}

TEST(SaveFolder, OneThatCannotBeReadIsAnErrorAndIsMovedAside) {
  const TempFolder folder;
  std::filesystem::resize_file(folder.write("a.save", "large"), maxSaveBytes + 1);
  Player player(folder.path());
  EXPECT_THAT(player.load<int>("a").error().message, testing::AllOf(HasSubstr("a.save: "), HasSubstr("limit")));
  player.save("a", 1);
  EXPECT_EQ(std::filesystem::file_size(folder / "a.save.unreadable"), maxSaveBytes + 1);
  EXPECT_EQ(folder.read("a.save"), serializeState(1));
}

TEST(SaveFolder, AGameThatWatchesIsToldOfAnotherWindowsSave) {
  const TempFolder folder;
  Player first(folder.path());
  Player second(folder.path());
  EXPECT_FALSE(first.changed("best"));
  EXPECT_FALSE(second.changed("best"));
  first.save("best", 900);
  EXPECT_FALSE(first.changed("best"));
  EXPECT_TRUE(second.changed("best"));
  EXPECT_EQ(*second.load<int>("best"), 900);
  EXPECT_FALSE(second.changed("best"));
  second.save("best", 950);
  EXPECT_THAT(contentsOf(folder), ElementsAre(serializeState(950)));
}

TEST(SaveFolder, ASaveThatComesSecondWaitsInABackupUntilTheGameHasSeenTheFirst) {
  const TempFolder folder;
  Player first(folder.path());
  Player second(folder.path());
  EXPECT_FALSE(second.changed("best"));
  first.save("best", 900);
  second.save("best", 10);
  EXPECT_EQ(folder.read("best.save"), serializeState(900));
  EXPECT_EQ(folder.read("best.save.backup"), serializeState(10));
  EXPECT_TRUE(second.folder.failing());
  EXPECT_TRUE(second.changed("best"));
  EXPECT_EQ(*second.load<int>("best"), 900);
  EXPECT_FALSE(second.folder.failing());
}

TEST(SaveFolder, AGameThatDoesNotWatchKeepsTheOtherWindowsSaveAsABackup) {
  const WarningLog log;
  const TempFolder folder;
  Player first(folder.path());
  Player second(folder.path());
  second.save("best", 5);
  EXPECT_EQ(*first.load<int>("best"), 5);
  first.save("best", 900);
  second.save("best", 10);
  EXPECT_THAT(contentsOf(folder), UnorderedElementsAre(serializeState(900), serializeState(10)));
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("saveChanged")));
}

TEST(SaveFolder, TheFolderOfATitleIsTakenOverOnceAndLeftAsItWas) {
  const TempFolder home;
  for (const char* name : {"XDG_DATA_HOME", "APPDATA"}) setVariable(name, home.path());
  const std::string old = "gesso state 1\nvalue = 7\nend\n";
  home.write("gesso/Fox%3A Fire/best.save", old);
  Player first(SaveFolder::ofPlayer("fox", "Fox: Fire"));
  EXPECT_EQ(*first.load<int>("best"), 7);
  EXPECT_EQ(*Player(SaveFolder::ofPlayer("fox", "Retitled")).load<int>("best"), 7);
  first.slots.erase("best");
  first.endStep();
  EXPECT_EQ(*Player(SaveFolder::ofPlayer("fox", "Fox: Fire")).load<int>("best"), 0);
  EXPECT_EQ(home.read("gesso/Fox%3A Fire/best.save"), old);

  Player(SaveFolder::ofPlayer("one", "gesso")).save("best", 1);
  EXPECT_EQ(*Player(SaveFolder::ofPlayer("two", "gesso")).load<int>("best"), 0);
  for (const char* name : {"XDG_DATA_HOME", "APPDATA"}) setVariable(name, "");
}

}  // namespace
}  // namespace gesso::test
