# The peer of `./dev bench colony`. It links nothing of Throng.
add_executable(list_scan_colony list_scan_colony.cpp)
target_compile_features(list_scan_colony PRIVATE cxx_std_20)
target_link_libraries(list_scan_colony PRIVATE tomlplusplus::tomlplusplus)
set_target_properties(list_scan_colony PROPERTIES
  COMPILE_WARNING_AS_ERROR ${THRONG_WARNINGS_AS_ERRORS})
target_compile_options(list_scan_colony PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wall>)

add_library(bench_harness STATIC EXCLUDE_FROM_ALL harness.cpp)
target_compile_features(bench_harness PUBLIC cxx_std_20)
target_link_libraries(bench_harness PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
throng_set_warnings(bench_harness)
