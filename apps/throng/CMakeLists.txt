find_package(CLI11 2.1 REQUIRED)

add_executable(throng_cli main.cpp navigate.cpp outputs.cpp progress_bar.cpp simulate.cpp)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng)
target_compile_definitions(throng_cli PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_cli PRIVATE throng::io CLI11::CLI11 fmt::fmt)
throng_set_warnings(throng_cli)
