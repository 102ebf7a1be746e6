# Godot writes the header itself, so it is always that of the engine that is tested.
set(interface "${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h")
if(NOT EXISTS "${interface}")
  execute_process(COMMAND "${THRONG_GODOT}" --headless --dump-gdextension-interface
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_QUIET TIMEOUT 120 COMMAND_ERROR_IS_FATAL ANY)
endif()

set(root "${PROJECT_BINARY_DIR}/godot")
add_library(throng_godot MODULE src/classes.cpp src/colony.cpp src/engine.cpp src/entry.cpp
  src/grid.cpp src/grid_paths.cpp src/job_board.cpp src/pursuit.cpp src/queue.cpp src/records.cpp)
target_include_directories(throng_godot SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(throng_godot PROPERTIES OUTPUT_NAME throng_godot.${CMAKE_SYSTEM_PROCESSOR}
  LIBRARY_OUTPUT_DIRECTORY "${root}/addons/throng/bin")
# A player's machine may have an older C++ library.
target_link_options(throng_godot PRIVATE $<$<CXX_COMPILER_ID:GNU>:-static-libstdc++ -static-libgcc>)
throng_seal(throng_godot)

# build/PRESET/godot is the demo project with the add-on in it. The zip has the add-on alone.
add_custom_target(godot_addon ALL
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/demo" .
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/addon/throng.gdextension"
    "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/docs/godot.md" addons/throng
  COMMAND "${CMAKE_COMMAND}" -E tar cf ../throng-godot.zip --format=zip addons
  COMMAND "${CMAKE_COMMAND}" -E make_directory .godot
  COMMAND "${CMAKE_COMMAND}" -E echo res://addons/throng/throng.gdextension > .godot/extension_list.cfg
  WORKING_DIRECTORY "${root}" DEPENDS throng_godot)
