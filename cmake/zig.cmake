# Cross-compiles with zig, which `./dev` installs. THRONG_ZIG_TARGET names the processor and the
# system as zig does, such as x86_64-linux-gnu.2.28, x86_64-windows-gnu or aarch64-macos.11.0.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES THRONG_ZIG_TARGET)
cmake_path(SET zig NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../build/zig/bin/zig")
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${THRONG_ZIG_TARGET}")
set(CMAKE_CXX_COMPILER "${zig}" c++ -target ${THRONG_ZIG_TARGET})
# Unlike clang, zig adds debug information unasked, and a sanitizer to unoptimised code.
set(CMAKE_CXX_FLAGS_INIT "-g0 -fno-sanitize=undefined")

if(THRONG_ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true)  # Nothing is installed.
  set(archive_format darwin)
elseif(THRONG_ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(archive_format gnu)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(archive_format gnu)
endif()
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "\"${zig}\" ar --format=${archive_format} rcs <TARGET> <OBJECTS>")
