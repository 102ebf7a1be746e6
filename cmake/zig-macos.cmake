# Cross-compiles for macOS on ARM64 with zig, which `./dev test cross` installs.
set(zig "${CMAKE_CURRENT_LIST_DIR}/../build/zig/bin/zig")
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_CXX_COMPILER "${zig}" c++ -target aarch64-macos)
set(CMAKE_CXX_FLAGS_INIT -fno-sanitize=undefined)  # Which zig turns on for unoptimised code.
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "\"${zig}\" ar --format=darwin rcs <TARGET> <OBJECTS>")
set(CMAKE_INSTALL_NAME_TOOL true)  # Nothing is installed.
