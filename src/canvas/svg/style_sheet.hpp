#pragma once

#include "canvas/svg/document.hpp"

namespace gesso::svg {

/// Fills in the `declarations` of every element, from the document's `<style>` elements and its own `style`.
void cascade(Document& document);

}  // namespace gesso::svg
