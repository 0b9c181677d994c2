// Tags as clips, which a Flipbook plays.

#include <gesso/sim/state/saved_state.hpp>

#include <algorithm>
#include <numeric>

#include "engine/sprites/sheet_data.hpp"
#include "sim/math/checks.hpp"

namespace gesso {
namespace {

/// The frame at each turn of a ping-pong shows once.
bool turns(const SheetTag& tag) { return tag.pingPong && tag.frames.size() > 1; }

std::int64_t framesIn(const SheetTag& tag, int passes) {
  if (passes == forever) return 0;
  const std::int64_t count = std::ssize(tag.frames);
  return turns(tag) ? passes * (count - 1) + 1 : passes * count;
}

}  // namespace

FlipbookClip clipOfTag(const SheetData& sheet, const SheetTag& tag) {
  FlipbookClip clip{.frameCount = framesIn(tag, tag.passes)};
  const std::size_t count = tag.frames.size();
  for (std::size_t step = 0; step < (turns(tag) ? 2 * count - 2 : count); ++step) {
    const int frame = tag.frames[step < count ? step : 2 * count - 2 - step];
    clip.cells.push_back({frame, 0});
    clip.frameTimes.push_back(sheet.frames[frame].duration);
  }
  return clip;
}

FlipbookClip clipOfEveryFrame(const SheetData& sheet) {
  SheetTag tag{.frames = std::vector<int>(sheet.frames.size())};
  std::iota(tag.frames.begin(), tag.frames.end(), 0);
  return clipOfTag(sheet, tag);
}

bool checkPasses(int passes) {
  return expect(passes > 0 || passes == forever, "play: passes must be 1 or more, or `forever`");
}

bool playTag(const SpriteSheet& sheet, std::string_view tag, const TagOptions& options, std::string& playing,
             Flipbook& flipbook) {
  const SheetData& data = *SheetAccess::data(sheet);
  const SheetTag* const found = tag.empty() ? nullptr : sheet.findTag(tag);
  if (data.frames.empty() || (!found && !tag.empty())) {
    warnOnce("SpriteSheet: there is no tag \"" + std::string(tag) + '"');
    return false;
  }
  const int passes = options.passes.value_or(1);
  if (!checkPasses(passes)) return false;

  const FlipbookClip& clip = found ? data.clips[found - data.tags.data()] : data.clips.back();
  const FlipbookClip& current = flipbook.clip();
  std::int64_t frameCount = clip.frameCount;
  if (options.passes) frameCount = found ? framesIn(*found, passes) : std::max(passes, 0) * std::ssize(clip.cells);
  const bool goesOn = tag == playing && !current.cells.empty();
  // The tag may be that of another sheet now, or of one that was reloaded.
  const bool sameFrames = goesOn && clip.cells == current.cells && clip.frameTimes == current.frameTimes;
  if (sameFrames && (!options.passes || frameCount == current.frameCount)) return true;
  FlipbookClip wanted = clip;
  wanted.frameCount = frameCount;
  flipbook.setClip(std::move(wanted));
  if (!goesOn || sameFrames) flipbook.restart();
  playing = tag;
  return true;
}

SheetAnimation::SheetAnimation(const SpriteSheet& sheet, std::string_view tag, const TagOptions& options) {
  play(sheet, tag, options);
}

bool SheetAnimation::play(const SpriteSheet& sheet, std::string_view tag, const TagOptions& options) {
  return playTag(sheet, tag, options, tag_, flipbook_);
}

/// 0.1 kept the tick at which each frame ends, and the length of all the passes.
void SheetAnimation::migrate(SavedState& saved) {
  if (!saved.has("cycle")) return;
  struct Showing {
    int frame = 0;
    std::int64_t end = 0;
  };
  const auto cycle = saved.get<std::vector<Showing>>("cycle");
  const auto length = saved.get<std::int64_t>("length");
  FlipbookClip clip;
  std::int64_t round = 0;
  for (const Showing& showing : cycle) {
    if (showing.end < round || !ticks::areCounts(showing.end, length)) return saved.fail("its times are out of range");
    clip.cells.push_back({showing.frame, 0});
    clip.frameTimes.push_back(ticks::toSeconds(showing.end - round));
    round = showing.end;
  }
  if (length > 0 && !cycle.empty()) {
    const std::int64_t rounds = round > 0 ? std::min<std::int64_t>((length - 1) / round, 0x7fffffff) : 0;
    const auto last = std::ranges::lower_bound(cycle, length - rounds * round, {}, &Showing::end);
    clip.frameCount = rounds * std::ssize(cycle) + (last - cycle.begin()) + 1;
  }
  saved.remove("cycle");
  saved.remove("length");
  saved.set("flipbook.clip", clip);
  saved.rename("elapsed", "flipbook.elapsed");
  saved.rename("justFinished", "flipbook.justFinished");
}

}  // namespace gesso
