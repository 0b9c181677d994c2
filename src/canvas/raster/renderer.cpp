#include "canvas/raster/renderer.hpp"

#include "canvas/raster/thread_pool.hpp"

namespace gesso::raster {
namespace {

constexpr std::size_t shapesPerTask = 8;
/// Pages beyond these are given back after each list.
constexpr std::size_t keptPageBytes = std::size_t{128} << 20;

// As on a canvas, a column that is a multiple of 16 starts a cache line, and a row more may be read.

int leadOf(const Box& box) { return box.left & (maxLanes - 1); }
std::ptrdiff_t strideOf(const Box& box) { return paddedStride(leadOf(box) + box.width()); }
std::size_t pixelsFor(const Box& box) { return strideOf(box) * (box.height() + 1); }
PlacedPixels placeIn(Pixel* memory, const Box& box) { return {memory + leadOf(box), strideOf(box), box}; }

/// Not initialised.
Pixel* reserve(Arena& arena, std::size_t pixels) {
  arena.rewind();
  return arena.allocate<Pixel>(pixels, 64);
}

void clear(const PlacedPixels& pixels) {
  for (int y = pixels.box.top; y < pixels.box.bottom; ++y)
    std::fill_n(pixels.at(pixels.box.left, y), pixels.box.width(), 0);
}

void drawList(const DisplayList& list, std::span<const Stamp> stamps, std::span<const EdgeStore::Entry> outlines,
              const BandList& band, Scratch& scratch) {
  if (band.needsClearing()) clear(band.target());
  drawBand({band.target(), band.visible(), band.commands(), list, stamps, outlines}, scratch);
}

void copy(const PlacedPixels& from, const PlacedPixels& to) {
  for (int y = to.box.top; y < to.box.bottom; ++y)
    std::copy_n(from.at(to.box.left, y), to.box.width(), to.at(to.box.left, y));
}

}  // namespace

Renderer::Renderer(int threads) : workers_(threads > 0 ? std::min(threads, maxThreads) : coreCount()) {}

void Renderer::fillMask(const PathShape& shape, const Mask& mask) {
  Worker& worker = workers_.front();
  raster::fillMask(worker.edges.add(shape).outline(), shape.area, mask, worker.scratch);
  worker.edges.clear();
}

/// Waking a thread takes tens of microseconds, so each must have more than that to do.
int Renderer::threadsFor(std::int64_t nanoseconds) const {
  constexpr std::int64_t worthAThread = 60'000;
  return static_cast<int>(std::clamp<std::int64_t>(nanoseconds / worthAThread, 1, std::ssize(workers_)));
}

void Renderer::prepare(const DisplayList& list) {
  const std::span<const PathShape> shapes = list.shapes();
  const std::span<const BlurredShape> blurred = list.blurredShapes();
  outlines_.resize(shapes.size());
  std::int64_t work = static_cast<std::int64_t>(list.expectedLines()) * 10;
  for (const BlurredShape& job : blurred) work += std::int64_t{job.mask.width} * job.mask.height / 2;

  const std::size_t tasks = blurred.size() + (shapes.size() + shapesPerTask - 1) / shapesPerTask;
  parallelFor(threadsFor(work), tasks, [&](std::size_t task, int worker) {
    if (task < blurred.size()) return blurShape(blurred[task], workers_[worker]);
    const std::size_t first = (task - blurred.size()) * shapesPerTask;
    for (std::size_t i = first; i < std::min(first + shapesPerTask, shapes.size()); ++i)
      outlines_[i] = workers_[worker].edges.add(shapes[i]);
  });

  const std::span<const BlurredLayer> layers = list.blurredLayers();
  work = 0;
  for (const BlurredLayer& job : layers) work += std::int64_t{job.mask.width} * job.mask.height;
  parallelFor(threadsFor(work), layers.size(),
              [&](std::size_t task, int worker) { blurLayer(list, layers[task], workers_[worker]); });
}

void Renderer::blurShape(const BlurredShape& job, Worker& worker) {
  const Box area = job.shape.area;
  const Mask sharp = maskIn(worker.scratch.sharpMask, area.width(), area.height());
  raster::fillMask(worker.edges.add(job.shape).outline(), area, sharp, worker.scratch);
  blurMask(sharp, job.kernel, job.mask, worker.scratch);
}

void Renderer::blurLayer(const DisplayList& list, const BlurredLayer& job, Worker& worker) const {
  const Box& box = job.layer->box;
  const PlacedPixels pixels = placeIn(reserve(worker.pixels, pixelsFor(box)), box);
  worker.sorter.clear();
  worker.sorter.add(list, outlines_, job.layer->commands, pixels, true);
  for (const BandList& band : worker.sorter.bands()) drawList(list, {}, outlines_, band, worker.scratch);
  const bool blurs = job.kernel.radius > 0;
  const Mask sharp = blurs ? maskIn(worker.scratch.sharpMask, box.width(), box.height()) : job.mask;
  extractAlpha(pixels.plane(), sharp);
  if (blurs) blurMask(sharp, job.kernel, job.mask, worker.scratch);
}

void Renderer::draw(const DisplayList& list, std::span<const Command> commands, const PlacedPixels& target) {
  stamps_.make(list);
  plan_.make(list, commands);
  placeLayers(list);
  for (const LayerPlan::Level& level : plan_.levels()) drawLevel(list, level);
  sorter_.clear();
  passBands_.clear();
  sorter_.add(list, outlines_, commands, target, false);
  drawBands(list, static_cast<std::int64_t>(list.expectedLines()) * 10);
}

/// Gives each level a page that no earlier level still needs by then.
void Renderer::placeLayers(const DisplayList& list) {
  layerPixels_.assign(list.layers().size(), {});
  for (Page& page : pages_) {
    page.lastRead = -1;
    page.needed = 0;
  }
  pageOfLevel_.clear();
  for (const LayerPlan::Level& level : plan_.levels()) {
    auto page =
        std::ranges::find_if(pages_, [&](const Page& each) { return each.lastRead < std::ssize(pageOfLevel_); });
    if (page == pages_.end()) page = pages_.emplace(page);
    page->lastRead = level.lastRead;
    std::size_t pixels = 0;
    for (const Layer* layer : level.layers) pixels += pixelsFor(layer->box);
    page->needed = std::max(page->needed, pixels);
    pageOfLevel_.push_back(page - pages_.begin());
  }
  for (std::size_t number = 0; number < pageOfLevel_.size(); ++number) {
    Page& page = pages_[pageOfLevel_[number]];
    Pixel* next = reserve(page.pixels, page.needed);
    for (const Layer* layer : plan_.levels()[number].layers) {
      layerPixels_[layer->index] = placeIn(next, layer->box);
      next += pixelsFor(layer->box);
    }
  }
  for (ImageSource* source : list.layerSources()) {
    const PlacedPixels& pixels = layerPixels_[source->layer->index];
    if (pixels.data) source->texels.data = pixels.data + source->top * pixels.stride + source->left;
    source->texels.stride = pixels.stride;
  }
}

void Renderer::drawLevel(const DisplayList& list, const LayerPlan::Level& level) {
  sorter_.clear();
  passBands_.clear();
  std::int64_t work = 0;
  for (const Layer* layer : level.layers) {
    const PlacedPixels& pixels = layerPixels_[layer->index];
    if (layer->target) {
      if (!layer->target->read(pixels.plane())) clear(pixels);
    } else if (layer->input) {
      work += layer->box.area();
      for (int top = pixels.box.top; top < pixels.box.bottom; top += maxBandHeight)
        passBands_.push_back({layer, pixels.rows(top, maxBandHeight)});
    } else {
      sorter_.add(list, outlines_, layer->commands, pixels, true);
    }
  }
  drawBands(list, work);
}

/// Those of the sorter, and those of passes. `work` is what the sorter does not know of.
void Renderer::drawBands(const DisplayList& list, std::int64_t work) {
  const std::span<const BandList> bands = sorter_.bands();
  parallelFor(threadsFor(work + sorter_.work()), bands.size() + passBands_.size(), [&](std::size_t task, int worker) {
    if (task < bands.size()) return drawList(list, stamps_.stamps(), outlines_, bands[task], workers_[worker].scratch);
    const auto& [layer, rows] = passBands_[task - bands.size()];
    const PlacedPixels& input = layerPixels_[layer->input->index];
    layer->pass ? layer->pass->run(input, rows, layer->numbers) : copy(input, rows);
  });
}

void Renderer::finish() {
  for (Worker& worker : workers_) {
    worker.edges.clear();
    worker.pixels.clear();
  }
  std::size_t bytes = 0;
  for (Page& page : pages_) {
    bytes += page.pixels.capacity();
    if (bytes > keptPageBytes) page = {};
  }
}

}  // namespace gesso::raster
