# What the viewer and the tank game share.
find_package(SDL2 2.0.18 REQUIRED GLOBAL)
find_path(THRONG_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(THRONG_IMGUI_LIBRARY imgui REQUIRED)
find_file(THRONG_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)

add_library(throng_window STATIC window.cpp)
target_include_directories(throng_window PUBLIC .)
target_include_directories(throng_window SYSTEM
  PUBLIC "${THRONG_IMGUI_INCLUDE_DIR}" PRIVATE "${THRONG_STB_INCLUDE_DIR}")
target_compile_definitions(throng_window PRIVATE THRONG_FONT="${THRONG_FONT}")
target_link_libraries(throng_window
  PUBLIC throng::core "${THRONG_IMGUI_LIBRARY}" SDL2::SDL2 PRIVATE "${THRONG_STB_LIBRARY}")
throng_set_warnings(throng_window)
throng_add_lint_unit(throng_window src)
