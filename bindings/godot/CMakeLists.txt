# Godot writes the header itself, so it is always that of the engine that is tested.
set(interface "${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h")
if(NOT EXISTS "${interface}")
  execute_process(COMMAND "${THRONG_GODOT}" --headless --dump-gdextension-interface
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_QUIET TIMEOUT 120 COMMAND_ERROR_IS_FATAL ANY)
endif()

set(root "${PROJECT_BINARY_DIR}/godot")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*.cpp)
set(variant ${CMAKE_SYSTEM_PROCESSOR})
if(EMSCRIPTEN)
  add_executable(throng_godot ${sources})
  include(web/side_module.cmake)
  throng_make_side_module(throng_godot throng_godot_init)
  set(variant wasm32.nothreads)
  if(CMAKE_CXX_FLAGS MATCHES "-pthread")
    set(variant wasm32)
  endif()
elseif(APPLE)
  add_library(throng_godot SHARED ${sources})
  set(variant macos)
else()
  add_library(throng_godot MODULE ${sources})
endif()
target_include_directories(throng_godot PRIVATE src)
target_include_directories(throng_godot SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(throng_godot PROPERTIES OUTPUT_NAME throng_godot.${variant}
  LIBRARY_OUTPUT_DIRECTORY "${root}/addons/throng/bin"
  RUNTIME_OUTPUT_DIRECTORY "${root}/addons/throng/bin")
# A player's machine may have an older C++ library.
target_link_options(throng_godot PRIVATE $<$<CXX_COMPILER_ID:GNU>:-static-libstdc++ -static-libgcc>)
throng_seal(throng_godot)
include(scenario.cmake)

# build/PRESET/godot is the demo project with the add-on in it.
add_custom_target(godot_addon ALL DEPENDS throng_godot
  COMMAND "${CMAKE_COMMAND}" "-DPROJECT=${root}" -P "${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake")
