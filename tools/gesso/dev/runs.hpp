#pragma once

#include "dev/builder.hpp"

namespace gesso::tool {

/// The game's processes: the one on the screen, and the one that is about to take its place.
class Runs {
 public:
  /// `folder` is where they keep their files. What an earlier `gesso dev` has left there is continued or put away.
  Runs(DevOptions options, std::string folder);
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;
  /// Ends them all, and keeps the recording.
  ~Runs();

  bool playing() const;
  /// Whether a game is on the screen or on its way there, and not headless.
  bool hasWindow() const;
  /// Over the picture, until the next.
  void show(dev::Notice notice);
  /// Starts a new build, which takes over once it has a picture to show.
  Result<void> launch(const GameTarget& game);
  /// Call it often. False once the player has closed the game. It fails if the game refuses its command line.
  Result<bool> poll();

 private:
  class Run;

  void keepRecording(const Run& run, const char* name) const;
  /// For a new build that has failed on its way. Returns the words that say so.
  std::string keepForDebugger() const;
  void watchCurrent();
  Result<void> watchNext();
  void dropNext();

  DevOptions options_;
  std::string folder_;
  int count_ = 0;
  std::unique_ptr<Run> current_;  ///< The latest that has shown a picture. It may have ended.
  std::unique_ptr<Run> next_;
  std::unique_ptr<Run> former_;  ///< It has been told to quit.
  dev::Notice notice_;
  bool closed_ = false;
};

}  // namespace gesso::tool
