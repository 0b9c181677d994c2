#pragma once

// What `gesso dev` and a run of its game tell each other. Each run has a folder, with a file for each direction.
// Unlike a pipe, a file still speaks for a run that has crashed.

#include "engine/devtools/overlay_view.hpp"
#include "engine/host/run_position.hpp"

#include <gesso/sim/state/state.hpp>

namespace gesso::dev {

inline constexpr const char* ordersFile = "orders.txt";
inline constexpr const char* reportFile = "report.txt";
inline constexpr const char* recordingFile = "run.replay";
/// A moment of that recording, for a run that does not play it from the start.
inline constexpr const char* stateFile = "state";

enum class ResumeBy { Auto, Input, State };

/// A line over the game's picture.
struct Notice {
  std::string text{};
  bool isError = false;

  friend bool operator==(const Notice&, const Notice&) = default;
};

struct Orders {
  std::string predecessor{};  ///< The folder of the run to go on from, if any.
  bool waits = false;         ///< For that run to stand still.
  bool predecessorFailed = false;
  bool predecessorEnded = false;
  ResumeBy resumeBy = ResumeBy::Auto;
  int handOver = 0;  ///< Unless it is 0: stand still, write the state, and report this number.
  bool quit = false;
  Notice notice{};
};

/// In the window system's units.
struct WindowPlace {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int widenedBy = 0;  ///< For the tweak panel.
  bool maximized = false;
  bool fullScreen = false;
  bool focused = false;

  friend bool operator==(const WindowPlace&, const WindowPlace&) = default;
};

struct Report {
  std::int64_t beats = 0;  ///< Rises several times a second, unless the run hangs.
  bool shown = false;      ///< From then on, it has a recording of its own.
  int handedOver = 0;
  std::string resumed{};  ///< How, in words.
  bool tooSlowToReplay = false;
  RunPosition position{};
  OverlayView overlay{};
  WindowPlace place{};

  friend bool operator==(const Report&, const Report&) = default;
};

/// Puts a whole file in place at once, without waiting for the disk.
Result<void> post(const std::string& path, std::string_view text);
/// Empty if it cannot be read.
std::string collect(const std::string& path);

/// One end of such a file. Reading and writing cost little while nothing changes, so both are done in every frame.
template <typename Message>
class Mailbox {
 public:
  explicit Mailbox(std::string path) : path_(std::move(path)) {}

  /// A failure is made good by a later call.
  void send() {
    std::string text = serializeState(message);
    if (text != text_ && post(path_, text)) text_ = std::move(text);
  }
  /// For when the file is gone.
  void forgetSent() { text_.clear(); }
  /// Whether `message` has changed.
  bool receive() {
    std::string text = collect(path_);
    if (text.empty() || text == text_) return false;
    Result<Message> read = deserializeState<Message>(text_ = std::move(text), path_);
    if (!read) return false;
    message = *std::move(read);
    return true;
  }

  Message message{};

 private:
  std::string path_;
  std::string text_;
};

}  // namespace gesso::dev
