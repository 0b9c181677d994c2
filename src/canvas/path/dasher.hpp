#pragma once

#include "canvas/path/pen.hpp"

namespace gesso {

/// Cuts flattened subpaths into dashes and draws them. What lies outside the viewport is skipped by arithmetic,
/// so the cost follows the visible length alone.
class Dasher {
 public:
  Dasher(const StrokeStyle& style, const Viewport& viewport, StrokeScratch& scratch, Pen& pen, const LineSink& sink);

  /// False if there is no pattern, or one too fine to see.
  bool active() const { return active_; }
  void draw(std::span<const Vertex> subpath, bool closed);

 private:
  bool inked() const { return index_ % 2 == 0; }
  void nextEntry();
  void skip(double distance);
  void drawSegment(const Vertex& from, const Vertex& to);
  void extendDash(const Vertex& vertex, double distance);
  void finishDash();

  const StrokeStyle& style_;
  Bounds visible_;
  StrokeScratch& scratch_;
  Pen& pen_;
  const LineSink& sink_;
  double period_ = 0;
  bool active_ = false;

  std::size_t index_ = 0;  // Of the current entry of the pattern.
  double remaining_ = 0;   // Of that entry.
  std::size_t entriesUsed_ = 0;
  bool holdingFirst_ = false;  // The dash in progress starts a closed subpath, so the last dash may run into it.
};

}  // namespace gesso
