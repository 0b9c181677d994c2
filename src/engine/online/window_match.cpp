// A match that someone is watching: its own keys and notices, and the overlay's bad networks.

#include "engine/online/match_screen.hpp"
#include "engine/online/services.hpp"
#include "sim/core/report.hpp"
#include "sim/rollback/bad_connection.hpp"
#include "system/file.hpp"
#include "system/process.hpp"

#include <algorithm>

namespace gesso::online {
namespace {

constexpr double secondsToReadFailure = 4;

struct FakeNetwork {
  const char* name;
  NetworkConditions conditions;
};

constexpr FakeNetwork fakeNetworks[] = {{"off", {}},
                                        {"+50 ms, 1% lost", {0.05, 0.01, 0.003}},
                                        {"+100 ms, 5% lost", {0.1, 0.05, 0.01}},
                                        {"+250 ms, 20% lost", {0.25, 0.2, 0.03, 0.05}}};

/// A match that the game itself begins has a recording beside that of --record, and writes nothing else.
CommandLine lineOfRequested(const CommandLine& local) {
  static int matches = 0;
  CommandLine line{.threads = local.threads};
  std::string_view stem = local.record;
  if (stem.ends_with(".replay")) stem.remove_suffix(std::string_view(".replay").size());
  if (!stem.empty()) line.record = std::string(stem) + "-match-" + std::to_string(++matches) + ".replay";
  return line;
}

class WindowMatch final : public OnlineMatch {
 public:
  WindowMatch(GameRun& local, const MatchRequest* request, Network network)
      : local_(local),
        request_(request ? *request : local.line().match),
        returns_(request != nullptr),
        network_(std::move(network)) {}

  bool command(Key key, bool overlayShows) override {
    const std::optional<MatchNotice> shown = notice();
    const bool accepts = key == Key::Enter || key == Key::NumpadEnter || key == Key::PadA;
    const bool declines = key == Key::Escape || key == Key::PadB;
    if (key == Key::F8 && overlayShows) {
      fake_ = (fake_ + 1) % std::size(fakeNetworks);
      line_->conditions = fakeNetworks[fake_].conditions;
    } else if (!shown || !shown->covers) {
      // The others play on, so there is no pause.
      asks_ = key != Key::None && key == local_.plan().options().pauseKey && !this->shown()->captures(key);
      return asks_;
    } else if (!failure().empty()) {
      dismissed_ = dismissed_ || accepts || declines || key == Key::MouseLeft;
    } else if (key == Key::KeyC || key == Key::MouseLeft) {
      copies_ = true;
    } else if (asks_ && (declines || key == local_.plan().options().pauseKey)) {
      asks_ = false;
    } else if (match_ && (asks_ ? accepts : declines)) {
      match_->leave();
    }
    return true;
  }

  void advance(double now, std::vector<InputEvent> events, WindowLink& window) override {
    line_->now = now;
    if (!match_ && refusal_.empty()) open(wellAt_ = now);
    // A program that ends with its match may have nobody to press a key.
    if (failure().empty()) wellAt_ = now;
    if (!returns_ && now - wellAt_ > secondsToReadFailure) dismissed_ = true;
    if (!match_) return;
    for (InputEvent& event : events) match_->give(std::move(event));
    const bool started = timeline();
    match_->advance(now);
    if (timeline() && !started) run()->recorder().offerLike(local_.recorder());
    for (const RumbleRequest& rumble : match_->takeRumbles()) window.rumble(-1, rumble.strength, rumble.seconds);
    code_ = match_->peer().code();
    if (code_.empty()) return;
    if (request_.code.empty() && !std::exchange(printed_, true)) printRoom(code_);
    if (!std::exchange(copies_, false)) return;
    window.copyText(network_.invitation(code_));
    copied_ = true;
  }

  const Simulation* shown() const override { return timeline() ? &timeline()->shown() : nullptr; }
  GameRun* run() override { return timeline() ? &timeline()->run() : nullptr; }
  int player() const override { return match_ ? match_->player() : -1; }
  std::string_view roomCode() const override { return code_; }
  double alpha() const override { return timeline() ? match_->peer().clock().fraction() : 1; }
  const Audio& heard() const override { return match_ && match_->status().playing ? match_->heard() : silence_; }
  bool hasNotice() const override { return notice().has_value(); }

  void drawOver(Canvas& canvas, bool overlayShows) const override {
    if (const std::optional<MatchNotice> shown = notice()) drawNotice(canvas, *shown);
    if (overlayShows && match_) drawNetworkPanel(canvas, *match_, fakeNetworks[fake_].name);
  }

  bool done() const override {
    const bool over = match_ ? match_->over() : !refusal_.empty();
    return over && (failure().empty() || dismissed_);
  }

  Result<void> finish() override {
    keepFailedMatch();
    Result<void> finished = match_ ? match_->finish() : refusal_.empty() ? Result<void>() : Error{refusal_};
    if (!returns_) return finished;
    if (!finished) reportLine("gesso: " + finished.error().message);
    // It would go on with what it loaded before the match, and save that over what was won since.
    return match_ && match_->hasSaved() ? local_.beginAnew() : Result<void>();
  }

 private:
  const Timeline* timeline() const { return match_ ? match_->timeline() : nullptr; }
  const std::string& failure() const { return match_ ? match_->failure() : refusal_; }

  void open(double now) {
    RunPlan plan = local_.plan();
    if (returns_) {
      plan.script = {};
      plan.stepLimit.reset();
      if (!local_.line().seed) plan.setup.seed = os::entropy();
    }
    const auto dial = [dial = network_.dial, line = line_](const rollback::RelayAddress& relay) {
      return std::make_unique<rollback::BadConnection>(dial(relay), line);
    };
    Result<std::unique_ptr<Match>> opened =
        Match::open(std::move(plan), returns_ ? lineOfRequested(local_.line()) : *local_.line().ofMatch, request_,
                    local_.simulation(), dial, now);
    if (opened) match_ = std::move(*opened);
    refusal_ = opened.error().message;
  }

  std::optional<MatchNotice> notice() const {
    if (!refusal_.empty())
      return MatchNotice{.heading = "There is no match", .text = refusal_, .keys = "Enter: go back"};
    if (!match_) return MatchNotice{.heading = "Connecting…"};
    std::optional<MatchNotice> notice = noticeOf(*match_);
    if (asks_ && failure().empty()) {
      notice = {.heading = "Leave the match?",
                .emphasis = code_,
                .text = "It goes on meanwhile. More friends can join with this code.",
                .keys = "Enter: leave      C: copy the invitation      Esc: play on"};
    }
    if (notice && copied_ && !notice->emphasis.empty()) notice->text += " The invitation is copied.";
    return notice;
  }

  /// Nobody knows beforehand which match will be worth a bug report.
  void keepFailedMatch() {
    if (!failure().empty() && run() && run()->line().record.empty()) run()->keepRecording("match");
  }

  GameRun& local_;
  MatchRequest request_;
  bool returns_;  ///< To the local game, when the match is over.
  Network network_;
  std::shared_ptr<rollback::BadLine> line_ = std::make_shared<rollback::BadLine>();
  std::size_t fake_ = 0;
  std::unique_ptr<Match> match_;
  std::string code_;
  std::string refusal_;
  Audio silence_;
  double wellAt_ = 0;
  bool printed_ = false;
  bool asks_ = false;
  bool copies_ = false;
  bool copied_ = false;
  bool dismissed_ = false;
};

}  // namespace

std::unique_ptr<OnlineMatch> openInWindow(GameRun& local, const MatchRequest* request, Network network) {
  return std::make_unique<WindowMatch>(local, request, std::move(network));
}

}  // namespace gesso::online
