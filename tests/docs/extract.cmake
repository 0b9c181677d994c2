# Writes the C++ blocks of the Markdown file PAGE as one source file, OUTPUT, with all of gesso in scope.
# A block of declarations can be used by the blocks after it. A block is taken for declarations if an unindented line
# starts a type, a template, a function or an #include. Any other is the body of a function that is given `canvas`,
# `frame` and `step`, and may return an Error.

cmake_minimum_required(VERSION 3.25)

file(READ "${PAGE}" rest)
set(line 1)
set(count 0)
macro(skip length)
  string(SUBSTRING "${rest}" 0 ${length} skipped)
  string(SUBSTRING "${rest}" ${length} -1 rest)
  string(REGEX REPLACE "[^\n]" "" breaks "${skipped}")
  string(LENGTH "${breaks}" lines)
  math(EXPR line "${line} + ${lines}")
endmacro()

while(TRUE)
  string(FIND "${rest}" "```cpp\n" start)
  if(start EQUAL -1)
    break()
  endif()
  skip(${start})
  skip(6)
  set(place "#line ${line} \"${PAGE}\"\n")
  string(FIND "${rest}" "```" length)
  skip(${length})
  math(EXPR count "${count} + 1")

  string(REGEX MATCHALL "\n#include [<\"][^>\"]*[>\"]" found "${skipped}")
  list(JOIN found "" found)
  string(APPEND includes "${found}")
  string(REGEX REPLACE "\n#include [^\n]*" "\n" code "${skipped}")
  set(function "[A-Za-z][A-Za-z0-9_:<>, ]*[&*]? [A-Za-z0-9_]+\\([^;\n]*\\) {")
  if(found OR code MATCHES "\n((struct|class|enum|template|namespace) |TEST\\(|${function})")
    string(APPEND body "namespace block${count} {\n${place}${code}")
    string(APPEND closing "}\n")
  else()
    string(APPEND body "gesso::Result<void> block${count}(Canvas& canvas, const Frame& frame, Step& step) {{\n"
                       "${place}${code}} return {}; }\n")
  endif()
endwhile()

set(source "")
if(count GREATER 0)
  cmake_path(GET PAGE STEM name)
  string(MAKE_C_IDENTIFIER "page_${name}" name)
  set(source "#include <gesso/gesso.hpp>${includes}\nusing namespace gesso;\nnamespace ${name} {\n${body}${closing}}\n")
endif()
file(WRITE "${OUTPUT}" "${source}")
