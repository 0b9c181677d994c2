#include "app/gpu/layer_renderer.hpp"

#include <bit>

namespace gesso::gpu {
namespace {

/// Only a single layer makes a page larger.
constexpr int largestPage = 4096;

}  // namespace

/// Pages come in few sizes, so that the next frame can use them again.
int LayerRenderer::pageSide(int least) const {
  const int step = std::max(128, static_cast<int>(std::bit_floor<unsigned>(least)) / 4);
  return std::max(least, std::min((least + step - 1) / step * step, driver_.maxTextureSide()));
}

/// Lays out as many as fit one page, in shelves. Returns their number.
std::size_t LayerRenderer::pack(std::span<const Layer* const> layers, Box& used) {
  std::int64_t area = 0;
  for (const Layer* layer : layers) area += layer->target ? 0 : layer->box.area();
  const int width = std::min(largestPage, static_cast<int>(1.25 * std::sqrt(static_cast<double>(area))));
  Box shelf;
  std::size_t count = 0;
  for (; count < layers.size(); ++count) {
    const Layer& layer = *layers[count];
    if (layer.target) {
      places_[layer.index] = {static_cast<const Target*>(layer.target), 0, 0};
      continue;
    }
    if (shelf.right > 0 && shelf.right + layer.box.width() > width) shelf = {0, shelf.bottom, 0, shelf.bottom};
    if (shelf.top > 0 && shelf.top + layer.box.height() > largestPage) break;
    places_[layer.index] = {nullptr, shelf.right, shelf.top};
    shelf.right += layer.box.width();
    shelf.bottom = std::max(shelf.bottom, shelf.top + layer.box.height());
    used = unite(used, shelf);
  }
  return count;
}

void LayerRenderer::drawPage(std::span<const Layer* const> layers, Target& page) {
  encoder_.startTarget(page, true);
  for (const Layer* layer : layers) {
    if (layer->target) continue;
    LayerPlace& place = places_[layer->index];
    place.target = &page;
    encoder_.moveBy(place.x - layer->box.left, place.y - layer->box.top);
    layer->pass ? encoder_.drawPass(*layer) : encoder_.draw(layer->commands);
  }
  encoder_.send();
  for (const Layer* layer : layers) {
    if (layer->shader && shaders_) shaders_->drawLayer(*layer, places_[layer->input->index], places_[layer->index]);
  }
}

void LayerRenderer::render(const DisplayList& list, std::span<const Command> commands) {
  plan_.make(list, commands);
  places_.assign(list.layers().size(), {});
  encoder_.useLayers(places_);
  int number = 0;
  for (const LayerPlan::Level& level : plan_.levels()) {
    std::erase_if(pages_, [&](const Page& page) { return page.lastRead < number; });
    for (std::span<const Layer* const> left = level.layers; !left.empty();) {
      Box used;
      const std::size_t count = pack(left, used);
      if (!used.empty()) {
        const std::shared_ptr<Target> page = pool_.take(pageSide(used.right), pageSide(used.bottom));
        if (!page) return;
        pages_.push_back({page, level.lastRead});
        drawPage(left.first(count), *page);
      }
      left = left.subspan(count);
    }
    ++number;
  }
}

}  // namespace gesso::gpu
