# Under Emscripten, a game is a folder for a static host: NAME/index.html, the code and the assets.

set(GESSO_WEB_SHRINK ".*" CACHE STRING "The games to make as small as possible, which slows linking: a regular expression")

# With PARTS, only those files and folders within ASSETS are taken.
function(_gesso_add_page game assets parts)
  get_filename_component(web "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/app/web" ABSOLUTE)
  set(bin "${CMAKE_BINARY_DIR}/bin")
  if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endif()
  # The empty expression keeps a generator from adding a folder for the configuration.
  set_target_properties(${game} PROPERTIES OUTPUT_NAME game SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${bin}/${game}$<0:>")

  set(level -O1)
  set(minifier "")
  if(game MATCHES "^(${GESSO_WEB_SHRINK})$")
    # Functions with like names have like code, which compresses better side by side. The names then go.
    # Inlining all that has one caller would make a few huge functions, which compress worse.
    string(JOIN "$<COMMA>" passes --one-caller-inline-max-function-size=16 -Oz -Oz -Oz --reorder-functions-by-name)
    set(level -O2 --profiling-funcs "-sBINARYEN_EXTRA_PASSES=${passes}")
    add_custom_command(TARGET ${game} POST_BUILD VERBATIM COMMAND_EXPAND_LISTS COMMAND
      "$<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:${EMSCRIPTEN_ROOT_PATH}/emstrip${EMCC_SUFFIX};--strip-all;${bin}/${game}/game.wasm>")
    set(minifier "$<$<NOT:$<CONFIG:Debug>>:${EMSCRIPTEN_ROOT_PATH}>")
  endif()
  target_link_options(${game} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${level}>" -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                      -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain -sTEXTDECODER=2 -sMALLOC=emmalloc
                      -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
                      -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr,thisProgram)

  set(pack "${CMAKE_COMMAND}" -E env "GESSO_MINIFY_WITH=${minifier}"
           ${CMAKE_CROSSCOMPILING_EMULATOR} "${web}/tools/pack.js" ${game} "${bin}/${game}" ${assets} ${parts})
  add_custom_command(TARGET ${game} POST_BUILD COMMAND ${pack} VERBATIM)

  # A changed asset needs no new link. Neither dates nor a build tool's list of names would notice every change.
  _gesso_add_task(${game}_page COMMAND ${pack} COMMENT "Updating the page of ${game}")
  add_dependencies(${game} ${game}_page)

  get_property(licences GLOBAL PROPERTY GESSO_LICENCES)
  _gesso_add_task(pack_${game} WORKING_DIRECTORY "${bin}/${game}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${licences}" .
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${CMAKE_BINARY_DIR}/pack"
    COMMAND "${CMAKE_COMMAND}" "-DZIP=${CMAKE_BINARY_DIR}/pack/${game}.zip" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/zip.cmake")
  add_dependencies(pack_${game} ${game})
endfunction()
