# cmake -DPROJECT=FOLDER -P assemble.cmake makes FOLDER the demo project with the add-on in it.
cmake_minimum_required(VERSION 3.25)

# Makes the folder `to` a copy of `from`. Paths that match `kept` are left alone, and so are the files
# that Godot's importer writes beside a file that is still there.
function(mirror from to kept)
  file(GLOB_RECURSE present RELATIVE "${to}" "${to}/*")
  list(FILTER present EXCLUDE REGEX "${kept}")
  foreach(path IN LISTS present)
    string(REGEX REPLACE "[.](import|uid)$" "" source "${path}")
    if(NOT EXISTS "${from}/${source}")
      file(REMOVE "${to}/${path}")
    endif()
  endforeach()
  file(GLOB_RECURSE wanted RELATIVE "${from}" "${from}/*")
  list(FILTER wanted EXCLUDE REGEX "${kept}")
  foreach(path IN LISTS wanted)
    configure_file("${from}/${path}" "${to}/${path}" COPYONLY)
  endforeach()
endfunction()

mirror("${CMAKE_CURRENT_LIST_DIR}/demo" "${PROJECT}" "^(addons/throng|[.]godot)/")
mirror("${CMAKE_CURRENT_LIST_DIR}/addon" "${PROJECT}/addons/throng" "^bin/")
# With this list, the project runs before the editor has opened it.
file(WRITE "${PROJECT}/.godot/extension_list.cfg" "res://addons/throng/throng.gdextension\n")
