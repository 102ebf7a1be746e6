include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/throng")

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(installed)
endif()

# install(TARGETS), and a part of the target `installed`.
function(throng_install_targets targets)
  install(TARGETS ${targets} ${ARGN})
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(installed ${targets})
  endif()
endfunction()

# Each set is a component of the package. Only io and lua need third parties, and only if asked for.
function(throng_install_set name)
  list(TRANSFORM ARGN PREPEND throng_ OUTPUT_VARIABLE targets)
  throng_install_targets("${targets}" EXPORT throng-${name}
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT throng-${name} NAMESPACE throng:: DESTINATION "${package_folder}")
  foreach(module IN LISTS ARGN)
    if(module IN_LIST THRONG_MODULES)
      install(DIRECTORY include/throng/${module} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/throng")
    endif()
  endforeach()
endfunction()

# It finds the rest from where it lies, so the prefix can be moved.
function(throng_install_pkg_config name description libraries)
  file(RELATIVE_PATH prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH headers "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/throng.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

throng_install_set(libraries core tasks state nav jobs minds colony throng)
throng_install_pkg_config(throng "${PROJECT_DESCRIPTION} (C++20)" "-lthrong_colony -lthrong_minds \
-lthrong_jobs -lthrong_nav -lthrong_state -lthrong_tasks -lthrong_core -pthread")
if(THRONG_C)
  set(c_parts c)
  if(NOT can_be_shared)
    list(APPEND c_parts bindings)
  endif()
  throng_install_set(c ${c_parts})
  throng_install_pkg_config(throng-c "${PROJECT_DESCRIPTION} (C)" -lthrong_c)
  install(DIRECTORY bindings/c/include/throng TYPE INCLUDE)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lua/throng" DESTINATION "${CMAKE_INSTALL_DATADIR}/lua/5.1")
  install(DIRECTORY bindings/csharp/ DESTINATION "${CMAKE_INSTALL_DATADIR}/throng/csharp"
    FILES_MATCHING PATTERN "*.cs" PATTERN "*.asmdef" PATTERN tools EXCLUDE)
endif()
if(THRONG_LUA)
  throng_install_set(lua lua)
endif()
if(THRONG_PROGRAMS)
  throng_install_set(io io)
  set(programs throng_cli)
  if(THRONG_VIEWER)
    list(APPEND programs hunter-killer)
  endif()
  file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries}")
  throng_install_targets("${programs}")
  install(FILES examples/hunter_killer/arena.txt DESTINATION share/throng)
  install(DIRECTORY scenarios examples/village DESTINATION "${CMAKE_INSTALL_DATADIR}/throng"
    PATTERN "*.py" EXCLUDE PATTERN __pycache__ EXCLUDE)
endif()

configure_package_config_file(cmake/throng-config.cmake.in throng-config.cmake
  INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/throng-config.cmake"
  "${PROJECT_BINARY_DIR}/throng-config-version.cmake" DESTINATION "${package_folder}")

# The pages link to files of the source tree. A script mends those links for an installation.
find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
if(Python3_FOUND)
  set(pages CHANGELOG.md LICENSE README.md docs examples)
  list(TRANSFORM pages REPLACE ".+" "\\0=\\0")
  set(manual "${PROJECT_BINARY_DIR}/manual")
  install(CODE "
    file(REMOVE_RECURSE [[${manual}]])
    set(pages [[${pages}]])
    execute_process(COMMAND [[${Python3_EXECUTABLE}]] -B [[${PROJECT_SOURCE_DIR}/packaging/manual.py]]
      [[${manual}]] \${pages} COMMAND_ERROR_IS_FATAL ANY)")
  install(DIRECTORY "${manual}/" TYPE DOC)
  install(CODE "file(REMOVE_RECURSE [[${manual}]])")  # It is root's after `sudo cmake --install`.
else()
  install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Throng project")
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
  include(CPack)
endif()
