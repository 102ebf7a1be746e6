# The game is a library, so that it can be tested without its window.
add_library(hunter_killer_game STATIC arena.cpp field.cpp game.cpp)
target_include_directories(hunter_killer_game PUBLIC . "${PROJECT_SOURCE_DIR}/apps/window")
target_link_libraries(hunter_killer_game PUBLIC throng::minds throng::nav throng::state)

add_executable(hunter-killer devices.cpp draw.cpp main.cpp)
target_link_libraries(hunter-killer PRIVATE hunter_killer_game throng_window)
configure_file(arena.txt "${PROJECT_BINARY_DIR}/share/throng/arena.txt" COPYONLY)

foreach(target hunter_killer_game hunter-killer)
  throng_spare_optimiser(${target})
  throng_batch(${target})
  throng_set_warnings(${target})
  throng_add_lint_unit(${target} src)
endforeach()
