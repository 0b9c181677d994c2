#include <gesso/assets/assets.hpp>

#include <gesso/base/warning.hpp>
#include <gesso/runner/step.hpp>

#include "assets/asset_job.hpp"
#include "assets/hot_reload.hpp"
#include "os/folder.hpp"

#include <algorithm>
#include <utility>

namespace gesso {

std::string assetPath(std::string_view path) { return os::joinPath(os::programFolder(), path); }

std::vector<AssetFailure> AssetBatch::failures() const {
  std::vector<AssetFailure> failures;
  for (int index = 0; job_ && index < std::min(done_, job_->done()); ++index) {
    const AssetJob::Item& item = job_->item(index);
    if (!item.value.has_value()) failures.push_back({item.request.name, item.error});
  }
  return failures;
}

Handle<AssetBatch> Assets::load(std::vector<AssetRequest> requests) {
  ++newest_;
  if (std::ranges::all_of(batches_, &AssetBatch::complete)) firstAwaited_ = newest_;
  AssetBatch& batch = batches_.emplace_back();
  const auto job = std::make_shared<AssetJob>(std::move(requests));
  watchAssets(job);
  batch.job_ = job;
  batch.number_ = newest_;
  batch.total_ = batch.job_->total();
  return {0, newest_};
}

void Assets::unload(Handle<AssetBatch> batch) {
  std::erase_if(batches_, [&](const AssetBatch& each) { return each.number_ == batch.generation; });
}

void Assets::update(Step& step) { takeIn(&step); }
void Assets::update() { takeIn(nullptr); }

void Assets::takeIn(Step* step) {
  for (AssetBatch& batch : batches_) {
    if (!batch.complete() && batch.job_) {
      batch.job_->markFollowed();
      const int arrived = step ? step->observe(*batch.job_) : batch.job_->done();
      for (; batch.done_ < arrived; ++batch.done_) {
        const AssetJob::Item& item = batch.job_->item(batch.done_);
        if (!item.value.has_value()) warnOnce("Assets: \"" + item.request.name + "\" was not loaded: " + item.error);
      }
      if (batch.complete()) batch.job_->retire();
    }
    if (batch.job_) batch.earlierRevision_ = std::exchange(batch.revision_, batch.job_->revision());
    batch.justCompleted_ = batch.complete() && !std::exchange(batch.announced_, true);
  }
}

const AssetBatch& Assets::batch(Handle<AssetBatch> handle) const {
  static const AssetBatch none;
  const auto found = std::ranges::find(batches_, handle.generation, &AssetBatch::number_);
  return found == batches_.end() ? none : *found;
}

bool Assets::ready() const {
  const auto waiting = std::ranges::find_if_not(batches_, &AssetBatch::complete);
  if (waiting != batches_.end() && waiting->job_ && waiting->job_->countNeglect()) {
    warnOnce("Assets: a batch has loaded, but nothing arrives until `update` is called; call it every step");
  }
  return waiting == batches_.end();
}

double Assets::progress() const {
  double done = 0;
  double total = 0;
  for (const AssetBatch& batch : batches_) {
    if (batch.number_ < firstAwaited_) continue;
    done += batch.done_;
    total += batch.total_;
  }
  return total == 0 ? 1 : done / total;
}

std::vector<AssetFailure> Assets::failures() const {
  std::vector<AssetFailure> all;
  for (const AssetBatch& batch : batches_) std::ranges::move(batch.failures(), std::back_inserter(all));
  return all;
}

Assets::Found Assets::lookUp(std::string_view name) const {
  for (auto batch = batches_.rbegin(); batch != batches_.rend(); ++batch) {
    if (!batch->job_) continue;
    // The count may have been read from a saved state, and so be ahead of the loading.
    if (const AssetJob::Item* item = batch->job_->find(name, std::min(batch->done_, batch->job_->done())))
      return {&item->value, item->revision > batch->earlierRevision_ && item->revision <= batch->revision_};
  }
  return {};
}

Image Assets::image(std::string_view name) const {
  if (const Image* found = find(name)) return *found;
  warnOnce("Assets: no image named \"" + std::string(name) + "\" has been loaded");
  return {};
}

}  // namespace gesso
