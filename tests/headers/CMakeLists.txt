# Every public header and the README's example, compiled after <windows.h>.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.hpp")
list(APPEND headers "${PROJECT_SOURCE_DIR}/bindings/c/include/throng/throng.h")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN headers "" lines)
file(CONFIGURE OUTPUT after_windows_h.cpp CONTENT
  "#include \"windows_names.hpp\"\n${lines}#include \"${PROJECT_SOURCE_DIR}/examples/hello/hello.cpp\"\n")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_library(after_windows_h OBJECT "${CMAKE_CURRENT_BINARY_DIR}/after_windows_h.cpp")
  target_include_directories(after_windows_h PRIVATE .)
  target_compile_options(after_windows_h PRIVATE -O0)
  target_link_libraries(after_windows_h PRIVATE throng::throng)
  throng_set_warnings(after_windows_h)
endif()
