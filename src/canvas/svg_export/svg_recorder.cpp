#include <gesso/canvas/svg_export/svg_recorder.hpp>

#include "canvas/svg_export/svg_writer.hpp"
#include "system/file.hpp"

namespace gesso {

SvgRecorder::SvgRecorder(Canvas& canvas) : canvas_(canvas), writer_(std::make_unique<SvgWriter>(canvas)) {
  CanvasAccess::observe(canvas_, writer_.get());
}

SvgRecorder::~SvgRecorder() { CanvasAccess::observe(canvas_, nullptr); }

std::string SvgRecorder::text() { return writer_->text(); }

Result<void> SvgRecorder::save(std::string_view path) { return os::writeFile(path, os::asBytes(text())); }

}  // namespace gesso
