#pragma once

#include <gesso/canvas/image/image_file.hpp>
#include <gesso/canvas/shader/shader.hpp>
#include <gesso/sim/core/result.hpp>
#include <gesso/sim/pool/handle.hpp>

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gesso {

namespace detail {
class AssetJob;
const StateType& describeResource(TypeTag<std::shared_ptr<const AssetJob>>);
}  // namespace detail
class Step;

/// A relative path as seen from the program's own folder, whatever the working folder is. An absolute one is kept.
std::string assetPath(std::string_view path);

/// One file to load, and the name that it will go by.
struct AssetRequest {
  /// An image.
  AssetRequest(std::string_view assetName, std::string_view file) : AssetRequest(assetName, file, loadImage) {}
  /// Whatever `loader` makes of the file. It runs on another thread, and is given `assetPath(file)`.
  template <typename T>
  AssetRequest(std::string_view assetName, std::string_view file, Result<T> (*loader)(std::string_view))
      : name(assetName),
        path(file),
        load([loader](std::string_view resolved) -> Result<std::any> {
          Result<T> loaded = loader(resolved);
          if (!loaded) return loaded.error();
          return std::any(*std::move(loaded));
        }),
        loader_(reinterpret_cast<void (*)()>(loader)) {}
  /// The same for a lambda that takes a `std::string_view`, and captures nothing.
  template <typename Lambda>
    requires std::is_class_v<Lambda>
  AssetRequest(std::string_view assetName, std::string_view file, Lambda loader)
      : AssetRequest(assetName, file, +loader) {}

  std::string name;
  std::string path;
  std::function<Result<std::any>(std::string_view)> load;

 private:
  friend class detail::AssetJob;
  void (*loader_)();  // Tells a save which of gesso's loaders it was, if any.
};

/// An asset that could not be loaded.
struct AssetFailure {
  std::string name{};
  std::string reason{};  ///< Names the file and the cause.
};

/// How far one call to `Assets::load` has come.
class AssetBatch {
 public:
  /// From 0 to 1, counting the files that failed. It never falls.
  double progress() const { return total_ == 0 ? 1 : static_cast<double>(done_) / total_; }
  /// Whether every file has arrived or failed.
  bool complete() const { return done_ == total_; }
  /// True after exactly one `Assets::update`: the first that leaves it complete.
  bool justCompleted() const { return justCompleted_; }
  /// Those so far, in the order they were asked for.
  std::vector<AssetFailure> failures() const;

 private:
  friend class Assets;
  bool gessoFinishLoad();

  std::shared_ptr<const detail::AssetJob> job_;
  std::uint64_t number_ = 0;
  int total_ = 0;
  int done_ = 0;
  bool announced_ = false;
  bool justCompleted_ = false;
  int revision_ = 0;  // The job's count of hot reloads, at the last two updates. No replay has any.
  int earlierRevision_ = 0;
  GESSO_FIELDS(job_, number_, total_, done_, announced_, justCompleted_)
  GESSO_DETAIL_SCRATCH(revision_, earlierRevision_)
};

/// Images and other assets by name, loaded without holding up the game. What has arrived changes only in `update`, so
/// loading replays and rewinds like everything else. Copies share the assets, and are cheap.
class Assets {
 public:
  /// Starts a batch. A file that cannot be loaded is reported, and does not stop the others.
  /// A name that is used again means the newer asset once that has arrived.
  Handle<AssetBatch> load(std::vector<AssetRequest> requests);
  Handle<AssetBatch> load(std::string_view name, std::string_view path) { return load({AssetRequest(name, path)}); }
  /// Forgets a batch and its assets. One that is still loading is abandoned, after the file in hand.
  void unload(Handle<AssetBatch> batch);

  /// Takes in what has arrived. Call it every step. In a headless run that is everything asked for so far.
  void update(Step& step);
  /// The same for a loop of your own, where nothing is recorded.
  void update();

  /// An unknown or unloaded batch reads as an empty one. The reference is good until the next `load` or `unload`.
  const AssetBatch& batch(Handle<AssetBatch> handle) const;
  /// Whether every batch is complete.
  bool ready() const;
  /// Of all the batches together that were started since it was last ready.
  double progress() const;
  /// Of every batch.
  std::vector<AssetFailure> failures() const;

  /// Null unless an asset of that name and type has arrived. The pointer is good until the next step.
  template <typename T = Image>
  const T* find(std::string_view name) const {
    return std::any_cast<T>(lookUp(name).value);
  }
  /// An image that is absent reads as an empty one, which draws nothing. Unless it is on its way, it is reported once.
  Image image(std::string_view name) const;
  /// The same for a shader.
  Shader shader(std::string_view name) const;
  /// In a window, an asset is loaded again when its files change. This is true after the first `update` since, so that
  /// a game can rebuild what it made from the old one.
  bool justReloaded(std::string_view name) const { return lookUp(name).justReloaded; }

 private:
  void takeIn(Step* step);
  void index(const AssetBatch& batch, bool present);
  bool gessoFinishLoad();
  struct Found {
    const std::any* value = nullptr;
    bool justReloaded = false;
  };
  Found lookUp(std::string_view name) const;
  bool awaits(std::string_view name) const;

  std::vector<AssetBatch> batches_;
  std::uint64_t newest_ = 0;
  std::uint64_t firstAwaited_ = 0;  // The batch that last ended a time of being ready.
  GESSO_FIELDS(batches_, newest_, firstAwaited_)
  struct Names;
  std::shared_ptr<Names> names_;  // Copies share it until one changes.
  GESSO_DETAIL_SCRATCH(names_)
};

}  // namespace gesso
