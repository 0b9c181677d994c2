#include <gesso/engine/assets/assets.hpp>

#include <gesso/engine/game/step.hpp>
#include <gesso/sim/core/warning.hpp>

#include "canvas/context/shader_host.hpp"
#include "engine/assets/asset_job.hpp"
#include "system/folder.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace gesso {

std::string assetPath(std::string_view path) { return os::joinPath(os::programFolder(), path); }

std::vector<AssetFailure> AssetBatch::failures() const {
  std::vector<AssetFailure> failures;
  for (int index = 0; job_ && index < std::min(done_, job_->done()); ++index) {
    const AssetJob::Item& item = job_->item(index);
    if (!item.value.has_value()) failures.push_back({item.request.name, item.error});
  }
  if (!failures.empty()) job_->markFailuresSeen();
  return failures;
}

bool AssetBatch::gessoFinishLoad() {
  if (!job_) return true;
  // A fallback's job may still be loading, and what a game sees must not depend on how far it has come.
  job_->waitUntil(std::min(done_, job_->total()));
  revision_ = earlierRevision_ = job_->revision();
  return done_ >= 0;
}

struct Assets::Names {
  std::map<std::string, std::set<std::uint64_t>, std::less<>> batches;  ///< Those that ask for each name.
};

void Assets::index(const AssetBatch& batch, bool present) {
  if (names_.use_count() != 1) names_ = names_ ? std::make_shared<Names>(*names_) : std::make_shared<Names>();
  for (int item = 0; batch.job_ && item < batch.job_->total(); ++item) {
    const auto entry = names_->batches.try_emplace(batch.job_->item(item).request.name).first;
    if (present) {
      entry->second.insert(batch.number_);
    } else {
      entry->second.erase(batch.number_);
    }
    if (entry->second.empty()) names_->batches.erase(entry);
  }
}

bool Assets::gessoFinishLoad() {
  names_.reset();
  for (const AssetBatch& batch : batches_) index(batch, true);
  return std::ranges::is_sorted(batches_, {}, &AssetBatch::number_);
}

Handle<AssetBatch> Assets::load(std::vector<AssetRequest> requests) {
  ++newest_;
  if (std::all_of(batches_.rbegin(), batches_.rend(), std::mem_fn(&AssetBatch::complete))) firstAwaited_ = newest_;
  AssetBatch& batch = batches_.emplace_back();
  std::vector<AssetJob::Item> items;
  items.reserve(requests.size());
  for (AssetRequest& request : requests) items.push_back({std::move(request)});
  batch.job_ = AssetJob::start(std::move(items));
  batch.number_ = newest_;
  batch.total_ = batch.job_->total();
  index(batch, true);
  return {0, newest_};
}

void Assets::unload(Handle<AssetBatch> batch) {
  const auto found = std::ranges::lower_bound(batches_, batch.generation, {}, &AssetBatch::number_);
  if (found == batches_.end() || found->number_ != batch.generation) return;
  index(*found, false);
  batches_.erase(found);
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
  const auto found = std::ranges::lower_bound(batches_, handle.generation, {}, &AssetBatch::number_);
  return found == batches_.end() || found->number_ != handle.generation ? none : *found;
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
  if (!names_) return {};
  const auto askers = names_->batches.find(name);
  if (askers == names_->batches.end()) return {};
  for (auto number = askers->second.rbegin(); number != askers->second.rend(); ++number) {
    const AssetBatch* const batch = &this->batch({0, *number});
    if (!batch->job_) continue;
    // The count may have been read from a save, and so be past the job's.
    if (const AssetJob::Item* item = batch->job_->find(name, std::min(batch->done_, batch->job_->done())))
      return {&item->value, item->revision > batch->earlierRevision_ && item->revision <= batch->revision_};
  }
  return {};
}

bool Assets::awaits(std::string_view name) const { return names_ && names_->batches.contains(name) && !ready(); }

Image Assets::image(std::string_view name) const {
  if (const Image* found = find(name)) return *found;
  if (!awaits(name)) warnOnce("Assets: no image named \"" + std::string(name) + "\" has been loaded");
  return {};
}

Shader Assets::shader(std::string_view name) const {
  if (const auto* found = find<Shader>(name)) return *found;
  if (awaits(name)) return {};
  const Error absent{"Assets: no shader named \"" + std::string(name) + "\" has been loaded"};
  ShaderHost& host = ShaderHost::local();
  if (ready() && !host.unseen) {
    host.omit(absent);
  } else {
    warnOnce(absent.message);
  }
  return {};
}

}  // namespace gesso
