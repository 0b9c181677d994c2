#pragma once

// All of gesso::canvas: drawing, which needs no display.

#include <gesso/canvas/bitmap_font/bitmap_font.hpp>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/context/offscreen_canvas.hpp>
#include <gesso/canvas/context/paint.hpp>
#include <gesso/canvas/context/sprite_batch.hpp>
#include <gesso/canvas/display_list/composite_operation.hpp>
#include <gesso/canvas/image/image.hpp>
#include <gesso/canvas/image/image_data.hpp>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/canvas/path/path2d.hpp>
#include <gesso/canvas/path/path_measure.hpp>
#include <gesso/canvas/shader/shader.hpp>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/canvas/svg_export/svg_recorder.hpp>
#include <gesso/canvas/text/font.hpp>
#include <gesso/canvas/text/text_shapes.hpp>
#include <gesso/canvas/text/text_span.hpp>
#include <gesso/canvas/text/text_style.hpp>
#include <gesso/canvas/trace/trace.hpp>
#include <gesso/canvas/trace/trace_recorder.hpp>
