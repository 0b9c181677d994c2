// A batch of assets in saves: the name, the file and the loader of each.

#include <gesso/canvas/text/font.hpp>
#include <gesso/engine/audio/sound.hpp>
#include <gesso/engine/maps/tile_map.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/sim/state/state.hpp>

#include "canvas/svg/linked_loader.hpp"
#include "engine/assets/asset_job.hpp"
#include "sim/state/resource.hpp"
#include "system/loaded_files.hpp"

namespace gesso {
namespace {

enum class AssetLoader { Image, Sound, Music, Sheet, Map, Shader, Own, OwnFont, Failed, Svg };

struct SavedAsset {
  std::string name{};
  std::string file{};
  AssetLoader loader = AssetLoader::Image;
  Font font{};  ///< Whatever loaded it, a font knows its origin.
};

std::optional<AssetRequest> requestFor(AssetLoader loader, std::string_view name, std::string_view path) {
  switch (loader) {
    case AssetLoader::Image: return AssetRequest(name, path, loadImage);
    case AssetLoader::Sound: return AssetRequest(name, path, loadSound);
    case AssetLoader::Music: return AssetRequest(name, path, loadMusic);
    case AssetLoader::Sheet: return AssetRequest(name, path, loadSheet);
    case AssetLoader::Map: return AssetRequest(name, path, loadMap);
    case AssetLoader::Shader: return AssetRequest(name, path, loadShader);
    case AssetLoader::Svg:
      if (!svg::linkedLoader) return std::nullopt;
      return AssetRequest(name, path, svg::linkedLoader);
    default: return std::nullopt;
  }
}

SavedAsset savedAsset(const AssetJob::Item& item) {
  SavedAsset saved{item.request.name, os::savedNameOf(assetPath(item.request.path)), AssetLoader::Own};
  for (int index = 0; index <= static_cast<int>(AssetLoader::Svg); ++index) {
    const std::optional<AssetRequest> known = requestFor(static_cast<AssetLoader>(index), "", "");
    if (known && AssetJob::haveOneLoader(*known, item.request)) saved.loader = static_cast<AssetLoader>(index);
  }
  if (const Font* const font = std::any_cast<Font>(&item.value))
    return {saved.name, saved.file, AssetLoader::OwnFont, *font};
  if (!item.value.has_value()) saved.loader = AssetLoader::Failed;
  return saved;
}

/// What is already in memory. It is also the only way to find a loader of the game's own.
class LoadedAssets {
 public:
  LoadedAssets() {
    for (const std::shared_ptr<AssetJob>& job : AssetJob::living()) {
      job->waitUntil(job->total());
      for (int index = 0; index < job->total(); ++index) add(job->item(index));
    }
  }

  Result<AssetJob::Item> load(const SavedAsset& asset) {
    if (asset.loader == AssetLoader::Failed) {
      return AssetJob::Item{{asset.name, asset.file}, {}, asset.file + ": had failed to load when the game was saved"};
    }
    if (asset.loader == AssetLoader::OwnFont && asset.font.family() != Font().family()) {
      return AssetJob::Item{{asset.name, asset.file}, asset.font};
    }
    auto found = items_.find(keyOf(asset));
    if (os::OnlyFilesIn::active()) {
      if (const Result<std::string> allowed = os::findSavedFile(asset.file); !allowed) return allowed.error();
    }
    if (found == items_.end()) {
      const Result<std::string> path = os::findSavedFile(asset.file);
      if (!path) return path.error();
      const SavedAsset plain{asset.name, os::savedNameOf(*path), asset.loader};
      const std::optional<AssetRequest> request = requestFor(asset.loader, asset.name, plain.file);
      if (!request) return Error{'"' + asset.name + "\" has a loader of the game's own, so ask for it before loading"};
      if (found = items_.find(keyOf(plain)); found == items_.end()) {
        AssetJob::Item item{*request};
        Result<std::any> value = item.load();
        if (!value) return value.error();
        item.value = *std::move(value);
        found = add(item);
      }
    }
    AssetJob::Item item = found->second;
    item.request.name = asset.name;
    item.revision = 0;
    return item;
  }

 private:
  using Items = std::map<std::uint64_t, AssetJob::Item>;

  /// Two loaders of the game's own may read one file.
  static std::uint64_t keyOf(const SavedAsset& asset) {
    return hashState(SavedAsset{asset.loader == AssetLoader::Own ? asset.name : "", asset.file, asset.loader});
  }
  Items::iterator add(const AssetJob::Item& item) {
    return items_.insert_or_assign(keyOf(savedAsset(item)), item).first;
  }

  Items items_;
};

struct SavedBatch {
  std::vector<SavedAsset> assets{};
};

struct BatchResource {
  using Value = std::shared_ptr<const AssetJob>;
  using Origin = SavedBatch;

  static const void* identity(const Value& job) { return job.get(); }
  static std::string label(const Value& job) {
    std::string names;
    for (int index = 0; index < job->total(); ++index) names += (index > 0 ? ", " : "") + job->item(index).request.name;
    return names;
  }
  /// A batch is loaded at an event, so few are ever kept only by the past.
  static std::size_t bytes(const Value& /*job*/) { return 0; }

  static Origin originOf(const Value& job) {
    job->waitUntil(job->total());
    Origin origin;
    for (int index = 0; index < job->total(); ++index) origin.assets.push_back(savedAsset(job->item(index)));
    return origin;
  }

  static Result<Value> restore(const Origin& origin, detail::LoadBudget& budget) {
    // Each batch looks through all those before it.
    constexpr std::size_t costOfEachAsset = 4096;
    std::size_t assets = origin.assets.size();
    for (const std::shared_ptr<AssetJob>& job : AssetJob::living()) assets += job->total() + 1;
    if (!budget.spend(assets, costOfEachAsset)) return Error{detail::LoadBudget::exceeded};
    LoadedAssets loaded;
    std::vector<AssetJob::Item> items;
    for (const SavedAsset& asset : origin.assets) {
      Result<AssetJob::Item> item = loaded.load(asset);
      if (!item) return item.error();
      items.push_back(*std::move(item));
    }
    return Value(AssetJob::start(std::move(items)));
  }
};

}  // namespace

const detail::StateType& detail::describeResource(TypeTag<std::shared_ptr<const AssetJob>> /*type*/) {
  return resourceType<BatchResource, AssetBatch>();
}

}  // namespace gesso
