#include "canvas/svg_export/sheet.hpp"

#include "canvas/context/keywords.hpp"

namespace gesso::svg_export {
namespace {

std::string groupsFor(const ClipChain* clip, Definitions& definitions) {
  if (!clip) return {};
  const std::string outer = groupsFor(clip->outer.get(), definitions);
  return outer + "<g" + attribute("clip-path", urlOf(definitions.addClip(clip->pathData, clip->rule))) + ">\n";
}

std::string outlineOf(const Box& box) {
  const std::string left = std::to_string(box.left);
  return 'M' + left + ' ' + std::to_string(box.top) + 'H' + std::to_string(box.right) + 'V' +
         std::to_string(box.bottom) + 'H' + left + 'Z';
}

}  // namespace

void Sheet::add(const Mark& mark, const std::shared_ptr<const ClipChain>& clip, CompositeOperation blend,
                Definitions& definitions) {
  if (blend == CompositeOperation::SourceOver) {
    switchClip(clip, definitions);
    return append(all_, mark);
  }
  // Within a clip's group, it would blend only with that group.
  closeClip();
  all_.markup.append("<g style=\"mix-blend-mode:").append(keywordOf(blend)).append("\">\n");
  switchClip(clip, definitions);
  append(all_, mark);
  closeClip();
  all_.markup += "</g>\n";
}

void Sheet::cutOut(const Box& hole, const Box& whole, Definitions& definitions) {
  closeClip();
  const std::string clip = definitions.addClip(outlineOf(whole) + outlineOf(hole), FillRule::EvenOdd);
  all_.markup.insert(0, "<g" + attribute("clip-path", urlOf(clip)) + ">\n").append("</g>\n");
}

const Mark& Sheet::whole() {
  closeClip();
  return all_;
}

void Sheet::switchClip(const std::shared_ptr<const ClipChain>& clip, Definitions& definitions) {
  if (clip == openClip_) return;
  closeClip();
  all_.markup += groupsFor(clip.get(), definitions);
  openClip_ = clip;
}

void Sheet::closeClip() {
  for (; openClip_; openClip_ = openClip_->outer) all_.markup += "</g>\n";
}

}  // namespace gesso::svg_export
