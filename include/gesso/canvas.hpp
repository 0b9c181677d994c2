#pragma once

// All of gesso::canvas: drawing, which needs no display.

#include <gesso/canvas/canvas.hpp>
#include <gesso/canvas/composite_operation.hpp>
#include <gesso/canvas/paint.hpp>
#include <gesso/image/image.hpp>
#include <gesso/image/image_data.hpp>
#include <gesso/image/image_file.hpp>
#include <gesso/path/path2d.hpp>
#include <gesso/path/path_measure.hpp>
#include <gesso/text/font.hpp>
#include <gesso/text/text_style.hpp>
#include <gesso/trace/trace.hpp>
#include <gesso/trace/trace_recorder.hpp>
