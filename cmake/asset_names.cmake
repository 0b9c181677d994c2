# The names of assets may hold any character. In these lists, those that CMake's lists cannot hold are escaped.

function(gesso_unescape variable)
  string(REPLACE "%S" ";" text "${${variable}}")
  string(REPLACE "%L" "[" text "${text}")
  string(REPLACE "%R" "]" text "${text}")
  string(REPLACE "%B" "\\" text "${text}")
  string(REPLACE "%P" "%" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Sets `names` to the files at or below FOLDER, through links.
function(gesso_list_assets folder)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE text FOLLOW_SYMLINKS "${pattern}/*")
  # Only a semicolon before the folder's path parts two names. No name has two slashes.
  string(REPLACE ";${folder}/" "//" text ";${text}")
  string(REPLACE "%" "%P" text "${text}")
  string(REPLACE ";" "%S" text "${text}")
  string(REPLACE "[" "%L" text "${text}")
  string(REPLACE "]" "%R" text "${text}")
  string(REPLACE "\\" "%B" text "${text}")
  string(REPLACE "//" ";" text "${text}")
  list(POP_FRONT text)
  set(names "${text}" PARENT_SCOPE)
endfunction()

# Does nothing if the copy has the same contents, whatever their dates.
function(gesso_copy_asset name from to)
  gesso_unescape(name)
  if(NOT EXISTS "${from}/${name}")
    message(NOTICE "${from}/${name} is left out: it is a link that leads nowhere")
    file(REMOVE "${to}/${name}")
    return()
  endif()
  string(REGEX REPLACE "/[^/]*$" "" within "${to}/${name}")
  file(MAKE_DIRECTORY "${within}")
  file(COPY_FILE "${from}/${name}" "${to}/${name}" ONLY_IF_DIFFERENT)
endfunction()
