find_package(CLI11 2.1 REQUIRED)

add_executable(throng_cli
  check.cpp interrupts.cpp loaded_map.cpp main.cpp outputs.cpp path.cpp progress_bar.cpp
  reference.cpp replay.cpp run.cpp simulate.cpp streams.cpp walk.cpp)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng)
target_compile_definitions(throng_cli PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_cli PRIVATE throng::io throng::lua CLI11::CLI11 fmt::fmt)
if(THRONG_VIEWER)
  target_sources(throng_cli PRIVATE
    view/backdrop.cpp view/controls.cpp view/crowd.cpp view/inspector.cpp view/legend.cpp
    view/looks.cpp view/orders.cpp view/plots.cpp view/probes.cpp view/scene.cpp view/simulator.cpp
    view/strokes.cpp view/tile_panel.cpp view/toolbars.cpp view/view.cpp view/widgets.cpp
    view/worker_panel.cpp)
  target_compile_definitions(throng_cli PRIVATE THRONG_VIEWER)
  target_include_directories(throng_cli PRIVATE .)
  target_link_libraries(throng_cli PRIVATE throng_window)
endif()
throng_spare_optimiser(throng_cli)
throng_batch(throng_cli)
throng_set_warnings(throng_cli)
throng_add_lint_unit(throng_cli src)
