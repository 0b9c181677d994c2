#include "saves/save_folder.hpp"

#include <gmock/gmock.h>
#include <gesso/state/state.hpp>

#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

TEST(SaveFolder, AnyNameStaysInsideTheFolderAndComesBack) {
  const TempFolder folder;
  const SaveFolder saves(folder / "Jörg/セーブ データ");
  const std::set<std::string> slots{"一", "../up", "/root", ".", "a.b", "50%", "%41", "c:\\d", std::string(64, '\n')};
  for (const std::string& slot : slots) {
    const std::string text = serializeState(slot);
    ASSERT_TRUE(saves.write(slot, &text)) << slot;
  }
  folder.write("Jörg/セーブ データ/notes.txt", "not a save");
  const Saves read = saves.readAll();
  EXPECT_EQ(read.size(), slots.size());
  for (const std::string& slot : slots) EXPECT_EQ(*read.at(slot), serializeState(slot));
  EXPECT_THAT(folder.names(), testing::ElementsAre("Jörg"));

  ASSERT_TRUE(saves.write("一", nullptr));
  EXPECT_FALSE(saves.readAll().contains("一"));
}

TEST(SaveFolder, OneFromANewerVersionIsKeptWhenItIsReplaced) {
  const TempFolder folder;
  folder.write("a.save", "gesso state 2\nmuch progress");
  const std::string text = serializeState(1);
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(SaveFolder(folder.path()).write("a", &text));
  EXPECT_EQ(folder.read("a.save"), text);
  EXPECT_EQ(folder.read("a.save.unreadable"), "gesso state 2\nmuch progress");
}

}  // namespace
}  // namespace gesso::test
