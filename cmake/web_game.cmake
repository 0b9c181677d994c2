# Under Emscripten, a game is a folder for a static host: NAME/index.html, the code and the assets.

set(GESSO_WEB_SHRINK ".*" CACHE STRING "The games to make as small as possible, which slows linking: a regular expression")

# With PARTS, only those files and folders within ASSETS are taken.
function(_gesso_add_page game assets parts)
  get_filename_component(web "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web" ABSOLUTE)
  set(bin "${CMAKE_BINARY_DIR}/bin")
  if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endif()
  # The empty expression keeps a generator from adding a folder for the configuration.
  set_target_properties(${game} PROPERTIES OUTPUT_NAME game SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${bin}/${game}$<0:>")

  set(level -O1)
  if(game MATCHES "^(${GESSO_WEB_SHRINK})$")
    set(level -Os)
  endif()
  target_link_options(${game} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}> -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                      -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain -sTEXTDECODER=2 -sMALLOC=emmalloc
                      -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
                      -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr,thisProgram)

  set(inputs "${web}/page/*" "${web}/tools/*")
  if(assets)
    list(APPEND inputs "${assets}/*")
  endif()
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${inputs})
  set(pack ${CMAKE_CROSSCOMPILING_EMULATOR} "${web}/tools/pack.js" ${game} "${bin}/${game}" ${assets} ${parts})
  add_custom_command(TARGET ${game} POST_BUILD COMMAND ${pack} VERBATIM)

  # A changed asset needs no new link. The list's hash makes a removed one count as a change.
  string(MD5 key "${inputs}")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${game}_page_${key}")
  add_custom_command(OUTPUT "${stamp}" DEPENDS ${inputs} COMMENT "Updating the page of ${game}" VERBATIM
                     COMMAND ${pack} COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}")
  add_custom_target(${game}_page DEPENDS "${stamp}")
  add_dependencies(${game} ${game}_page)

  add_custom_target(pack_${game} WORKING_DIRECTORY "${bin}/${game}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${CMAKE_BINARY_DIR}/pack"
    COMMAND "${CMAKE_COMMAND}" "-DZIP=${CMAKE_BINARY_DIR}/pack/${game}.zip" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/zip.cmake")
  add_dependencies(pack_${game} ${game})
endfunction()
