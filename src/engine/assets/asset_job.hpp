#pragma once

#include <gesso/engine/assets/assets.hpp>
#include <gesso/engine/game/background_work.hpp>

#include <atomic>
#include <map>
#include <thread>

#include "system/read_log.hpp"

namespace gesso {

using detail::AssetJob;

/// Loads a list of files in order, on a thread of its own, so that a slow batch never delays another.
class detail::AssetJob final : public BackgroundWork {
 public:
  struct Item {
    AssetRequest request;
    std::any value{};  ///< Empty if it failed.
    std::string error{};
    std::vector<os::FileStamp> files{};  ///< Those that the latest `load` asked for.
    std::vector<os::FileStamp> filesLastSeen{};
    int revision = 0;  ///< The job's, when this was last replaced.

    Result<std::any> load();
  };

  /// Loads the items that have neither a value nor an error yet. Either all have one, or none has.
  static std::shared_ptr<AssetJob> start(std::vector<Item> items);
  /// Those that any game holds. Safe on any thread.
  static std::vector<std::shared_ptr<AssetJob>> living();
  /// The name and cause of a failure that its game never looked at, in any job so far. Empty if there was none.
  static std::string anyUnseenFailure();
  static bool haveOneLoader(const AssetRequest& a, const AssetRequest& b) { return a.loader_ == b.loader_; }

  explicit AssetJob(std::vector<Item> items);
  ~AssetJob() override;

  int total() const override { return static_cast<int>(items_.size()); }
  int done() const override { return done_; }
  void waitUntil(int count) const override;

  /// `index` must be below `done()`.
  const Item& item(int index) const { return items_[index]; }
  Item& item(int index) { return items_[index]; }
  /// Gives an item that is done a new value, for every copy of the game.
  void replace(int index, std::any value);
  /// How many times that has happened.
  int revision() const { return revision_; }
  /// The last item of that name that has a value, among the first `count`, or null.
  const Item* find(std::string_view name, int count) const;
  /// Notes that an `Assets::update` has seen it.
  void markFollowed() const { followed_ = true; }
  /// Counts one wait for a job that is done, but that no update has seen. True once that looks like a mistake.
  bool countNeglect() const { return !followed_ && done() == total() && ++neglected_ == 120; }
  /// Notes that the game knows of a failure, and so can do without that file.
  void markFailuresSeen() const { failuresSeen_ = true; }
  /// Gives back the thread. The job must be done.
  void retire() const;

 private:
  void work();
  std::string unseenFailure() const;

  std::vector<Item> items_;
  std::multimap<std::string_view, int> indexByName_;
  int revision_ = 0;
  std::atomic<int> done_ = 0;
  std::atomic<bool> abandoned_ = false;
  mutable std::atomic<bool> followed_ = false;
  mutable std::atomic<bool> failuresSeen_ = false;
  mutable std::atomic<unsigned> neglected_ = 0;
  mutable std::atomic_flag retired_;
  mutable std::thread worker_;
};

}  // namespace gesso
