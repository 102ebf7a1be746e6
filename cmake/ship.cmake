# The target `shipped` leaves the libraries of one platform, stripped and under the names that they
# are shipped by, in shipped/native and shipped/godot, for packaging/build-platform.
set(shipped "${PROJECT_BINARY_DIR}/shipped")
add_custom_target(shipped)

set(link_options -s)
if(EMSCRIPTEN)
  # The objects have -O3. A higher level here would run Binaryen, which conda-forge has too old.
  set(link_options -O1 -g0 -Wno-version-check)
elseif(APPLE)
  list(APPEND link_options -Wl,-x)  # Here -s leaves the names of private functions.
elseif(LINUX)
  # zig links nothing that would run a library's exit handlers when it is unloaded. They would be
  # called at the exit, when their code is gone, so the library stays loaded.
  list(APPEND link_options -Wl,-z,nodelete)
endif()

function(throng_ship target folder)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${shipped}/${folder}"
    RUNTIME_OUTPUT_DIRECTORY "${shipped}/${folder}"
    INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
  target_link_options(${target} PRIVATE ${link_options})
  add_dependencies(shipped ${target})
endfunction()

# The C library as one archive, and as a module that JavaScript can load.
function(throng_ship_web_library)
  set(parts c bindings colony minds jobs nav state tasks core)
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:throng_\\0>")
  set(archive "${shipped}/native/libthrong_c.a")
  add_custom_command(OUTPUT "${archive}" DEPENDS ${parts} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${CMAKE_AR}" qcsL "${archive}" ${parts})

  file(READ "${PROJECT_BINARY_DIR}/lua/throng/declarations.lua" declarations)
  string(REGEX REPLACE "/[*]([^*]|[*]+[^*/])*[*]+/" "" declarations "${declarations}")
  string(REGEX MATCHALL "throng_[a-z0-9_]+[(]" functions "${declarations}")
  list(TRANSFORM functions REPLACE "(.+)[(]" "_\\1")
  list(JOIN functions "," functions)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_executable(throng_c_module "${PROJECT_BINARY_DIR}/empty.cpp" "${archive}")
  target_link_libraries(throng_c_module PRIVATE "${archive}")
  set(helpers HEAPU8 UTF8ToString addFunction cwrap getValue removeFunction setValue stringToNewUTF8)
  list(JOIN helpers "," helpers)
  target_link_options(throng_c_module PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadThrong
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,${functions} -sEXPORTED_RUNTIME_METHODS=${helpers})
  set_target_properties(throng_c_module PROPERTIES OUTPUT_NAME throng_c)
  throng_ship(throng_c_module native)
endfunction()

throng_ship(throng_godot godot)
if(THRONG_C AND EMSCRIPTEN)
  throng_ship_web_library()
elseif(THRONG_C)
  throng_ship(throng_c native)
  if(WIN32)  # The names that C#, LuaJIT and Microsoft's linker look for.
    set_target_properties(throng_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib
      ARCHIVE_OUTPUT_DIRECTORY "${shipped}/native")
  endif()
endif()
if(EMSCRIPTEN)
  add_subdirectory(tests/package/web EXCLUDE_FROM_ALL)
endif()
