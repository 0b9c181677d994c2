#include "canvas/raster/renderer.hpp"

#include "canvas/raster/thread_pool.hpp"

namespace gesso::raster {
namespace {

constexpr std::size_t shapesPerTask = 8;

int bandCount(const Plane<Pixel>& target) { return (target.height + maxBandHeight - 1) / maxBandHeight; }

}  // namespace

Renderer::Renderer(int threads) : workers_(threads > 0 ? std::min(threads, maxThreads) : coreCount()) {}

void Renderer::render(const DisplayList& list, const Plane<Pixel>& target) {
  flattenShapes(list);
  const std::int64_t work = sortIntoBands(list, target);
  parallelFor(threadsFor(work), bandCount(target), [&](std::size_t index, int worker) {
    const int top = static_cast<int>(index) * maxBandHeight;
    drawBand({target, top, std::min(top + maxBandHeight, target.height), bands_[index].visible(), outlines_},
             workers_[worker].scratch);
  });
  dropShapes();
}

void Renderer::dropShapes() {
  for (Worker& worker : workers_) worker.edges.clear();
}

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

void Renderer::flattenShapes(const DisplayList& list) {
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
}

void Renderer::blurShape(const BlurredShape& job, Worker& worker) {
  const Box area = job.shape.area;
  const Mask sharp = maskIn(worker.scratch.sharpMask, area.width(), area.height());
  raster::fillMask(worker.edges.add(job.shape).outline(), area, sharp, worker.scratch);
  blurMask(sharp, job.kernel, job.mask, worker.scratch);
}

/// Returns a rough cost of drawing the bands, in nanoseconds.
std::int64_t Renderer::sortIntoBands(const DisplayList& list, const Plane<Pixel>& target) {
  if (std::ssize(bands_) < bandCount(target)) bands_.resize(bandCount(target));
  for (BandList& band : bands_) band.clear();
  std::int64_t pixels = 0;
  for (const Command& command : list.commands()) {
    const Box bounds = command.kind == Command::Kind::Shape ? outlines_[command.shape].bounds : command.bounds;
    pixels += bounds.area();
    const bool hides = command.kind == Command::Kind::Block && !command.clip && command.replaces();
    for (int index = bounds.top / maxBandHeight; index * maxBandHeight < bounds.bottom; ++index) {
      const int top = index * maxBandHeight;
      if (hides) bands_[index].cover(bounds.moved(0, -top), target.width, std::min(target.height - top, maxBandHeight));
      bands_[index].add(command);
    }
  }
  return pixels / 6 + std::ssize(list.commands()) * 40 + static_cast<std::int64_t>(list.expectedLines()) * 10;
}

}  // namespace gesso::raster
