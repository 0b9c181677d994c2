#pragma once

#include <gesso/engine.hpp>

#include <array>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

namespace fuzzed {

struct Quest {
  std::string name;
  std::vector<Quest> parts;

  static constexpr int saveVersion = 2;
  static void migrate(gesso::SavedState& saved) {
    saved.rename("title", "name");
    if (saved.version() < 2 && saved.has("parts[0]")) saved.set("parts[0].name", saved.get<std::string>("name"));
  }
};

struct Foe {
  virtual ~Foe() = default;
  gesso::Ease ease = gesso::Ease::Linear;
  GESSO_FIELDS(ease)
};

struct Boss : Foe {
  short rage = 0;
  GESSO_FIELDS(GESSO_BASE(Foe), rage)
};

/// Has every kind of type that a save or a snapshot can hold.
struct Save {
  std::uint8_t level = 0;
  bool hard = false;
  float volume = 1;
  std::array<gesso::Vec2, 2> marks{};
  std::optional<std::int64_t> best;
  std::variant<int, std::string, std::vector<bool>> mode;
  std::map<std::string, std::set<int>> found;
  std::unique_ptr<Quest> quest;
  std::vector<std::shared_ptr<Foe>> foes;
  std::unordered_map<int, std::optional<std::optional<int>>> notes;
  gesso::Pool<int> pool;
  gesso::CollisionGrid walls;
  gesso::Path2D track;
  gesso::Image picture;
};

}  // namespace fuzzed
