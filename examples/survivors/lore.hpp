#pragma once

// Who and what is in the game, and their numbers.

#include <gesso/engine.hpp>

#include <algorithm>
#include <cmath>

namespace survivors {

using namespace gesso;

inline constexpr Rect screenArea{0, 0, 640, 360};
inline constexpr int seatCount = 4;
inline constexpr int mostEnemies = 2000;
inline constexpr double lichTime = 9 * 60;

enum class Breed { Bat, Skeleton, Ghoul, Ghost, Pumpkin, Hound, Ogre, Lich };

struct BreedInfo {
  std::string_view name;
  double health, speed, damage, radius, mass;
  int worth;  ///< In experience.
  bool flies;
  Color remains;
};

// clang-format off
inline constexpr BreedInfo breeds[] = {
    // name      health speed damage radius mass worth
    {"bat",           6,   44,     4,   5,   0.6,  1, true,  {181, 138, 230}},
    {"skeleton",     12,   28,     6,   5.5, 1,    1, false, {244, 236, 216}},
    {"ghoul",        30,   21,     9,   6,   2,    2, false, {165, 207, 126}},
    {"ghost",        16,   33,     7,   6,   0.8,  1, true,  {163, 214, 240}},
    {"pumpkin",      22,   31,     9,   6.5, 1.5,  2, false, {255, 154, 60}},
    {"hound",        18,   40,     8,   6,   1.5,  2, false, {201, 106, 106}},
    {"ogre",        300,   33,    18,   8,  40,   25, false, {143, 169, 201}},
    {"lich",      30000,   38,    25,  13, 900,    0, true,  {125, 255, 176}},
};
// clang-format on

constexpr const BreedInfo& infoOf(Breed breed) { return breeds[static_cast<int>(breed)]; }

/// What a card can give: six weapons, six charms, and bread for those who have all that they can carry.
enum class Gift { Ember, Scythe, Storm, Wisps, Flask, Bell, Might, Heart, Boots, Hourglass, Lodestone, Oil, Bread };

inline constexpr int weaponCount = 6;
inline constexpr int giftCount = 12;
inline constexpr int topRank = 6;
inline constexpr int slotsOfEachKind = 4;

struct GiftInfo {
  std::string_view name, icon;
  std::string_view first, further;  ///< What the first rank does, and each after it.
};

inline constexpr GiftInfo gifts[] = {
    {"Embers", "icon_ember", "Sparks fly at the nearest foe.", "One more spark, and all burn deeper."},
    {"Scythe", "icon_scythe", "Reaps all that stand close.", "A wider, harder cut. Two from rank 3."},
    {"Storm", "icon_storm", "Lightning leaps from foe to foe.", "Strikes harder, and leaps further."},
    {"Wisps", "icon_wisps", "Two spirits circle and guard you.", "One more wisp joins the ring."},
    {"Fire flask", "icon_flask", "Leaves the ground burning.", "Broader, hotter fires, and more of them."},
    {"Vesper bell", "icon_bell", "Its toll throws the dead back.", "Tolls louder, further and sooner."},
    {"Whetstone", "icon_might", "Deal 15% more damage.", "Deal 15% more damage."},
    {"Stout heart", "icon_heart", "25 more health, which slowly returns.", "25 more health, which returns sooner."},
    {"Swift boots", "icon_boots", "Run 8% faster, and dash sooner.", "Run 8% faster, and dash sooner."},
    {"Hourglass", "icon_hourglass", "Weapons strike 11% more often.", "Weapons strike 11% more often."},
    {"Lodestone", "icon_lodestone", "Gems fly to you from afar.", "Gems fly to you from further still."},
    {"Lamp oil", "icon_oil", "Your light and weapons reach further.", "Your light and weapons reach further."},
    {"Bread", "icon_bread", "Heals 40 health.", ""},
};

constexpr const GiftInfo& infoOf(Gift gift) { return gifts[static_cast<int>(gift)]; }

struct Character {
  std::string_view name, sprite;
  Gift weapon;
  Color color;
};

inline constexpr Character characters[] = {{"Wren", "wren", Gift::Ember, {255, 107, 94}},
                                           {"Aldric", "aldric", Gift::Scythe, {111, 180, 255}},
                                           {"Mab", "mab", Gift::Storm, {192, 140, 255}},
                                           {"Tuck", "tuck", Gift::Flask, {143, 220, 114}}};

}  // namespace survivors
