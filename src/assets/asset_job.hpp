#pragma once

#include <gesso/assets/assets.hpp>
#include <gesso/runner/progress.hpp>

#include <atomic>
#include <map>
#include <thread>

namespace gesso {

/// Loads a list of files in order, on a thread of its own, so that a slow batch never delays another.
class AssetJob final : public Progress {
 public:
  struct Item {
    AssetRequest request;
    std::any value{};  ///< Empty if it failed.
    std::string error{};
  };

  explicit AssetJob(std::vector<AssetRequest> requests);
  ~AssetJob() override;

  int total() const override { return static_cast<int>(items_.size()); }
  int done() const override { return done_; }
  void waitUntil(int count) const override;

  /// `index` must be below `done()`.
  const Item& item(int index) const { return items_[index]; }
  /// The last asset of that name among the first `count` items, or null.
  const std::any* find(std::string_view name, int count) const;
  /// Gives back the thread. The job must be done.
  void retire() const;

 private:
  void work();

  std::vector<Item> items_;
  std::multimap<std::string_view, int> indexByName_;
  std::atomic<int> done_ = 0;
  std::atomic<bool> abandoned_ = false;
  mutable std::atomic_flag retired_;
  mutable std::thread worker_;
};

}  // namespace gesso
