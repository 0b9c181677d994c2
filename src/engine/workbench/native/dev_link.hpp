#pragma once

#include "engine/workbench/native/resume.hpp"

namespace gesso::dev {

/// A game's end of `gesso dev`.
class Link {
 public:
  /// Null unless `gesso dev` has started this program.
  static std::unique_ptr<Link> open();
  explicit Link(std::string folder);

  /// That of the window that this one takes over from. Null if there is none.
  const WindowPlace* place() const { return legacy_ ? &legacy_->report.place : nullptr; }

  // In this order, before the first frame.
  /// Waits for the earlier run to stand still, and makes this one begin as that did.
  Result<void> prepare(RunPlan& plan, CommandLine& line);
  Result<void> resume(InteractiveLoop& loop);

  /// After each frame: reports, and does what it is told.
  Result<void> exchange(InteractiveLoop& loop, const WindowPlace& place, double now);
  /// Forgets the state that was handed to it, for a run that begins a new game.
  void noteFreshStart();

  Notice notice(double now) const;
  bool hasNewOrders() { return orders_.receive(); }

 private:
  std::string fileOf(const char* name) const;
  void beat(double now);
  void publishState(const std::string& state) const;

  std::string folder_;
  Mailbox<Orders> orders_;
  Mailbox<Report> report_;
  std::unique_ptr<Legacy> legacy_;
  std::function<void()> endPastSaves_;
  std::string baseState_;  ///< What this run began with, if not its game's start.
  std::string remark_;
  double remarkEnds_ = 0;
  double beatenAt_ = 0;
};

}  // namespace gesso::dev
