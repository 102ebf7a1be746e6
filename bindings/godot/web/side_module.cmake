# Side modules that Godot's web templates can load.
#
# The add-on throws and catches C++ exceptions, and the C++ runtime in those templates cannot. So the
# module has a runtime of its own, and takes from Godot only the C library.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fwasm-exceptions")
  message(FATAL_ERROR "The add-on for the web needs -fwasm-exceptions in CMAKE_CXX_FLAGS.")
endif()

block()
  set(parts libc++ libc++abi libunwind)
  if(CMAKE_CXX_FLAGS MATCHES "-pthread")
    list(TRANSFORM parts APPEND -mt)
  endif()
  list(TRANSFORM parts APPEND -legacyexcept)
  set(cache "${CMAKE_CURRENT_BINARY_DIR}/runtime")
  list(TRANSFORM parts REPLACE ".+" "${cache}/sysroot/lib/wasm32-emscripten/pic/\\0.a"
    OUTPUT_VARIABLE archives)
  # Its symbols are hidden, or the loader would replace its inline functions with Godot's.
  string(JOIN " +" hide "#" -fvisibility=hidden -fvisibility-global-new-delete=force-hidden
    -D_LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS -D_LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS)
  add_custom_command(OUTPUT ${archives} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E env "EM_CACHE=${cache}" "CCC_OVERRIDE_OPTIONS=${hide}"
      "${EMSCRIPTEN_ROOT_PATH}/embuilder" --pic build ${parts})
  add_library(throng_side_runtime OBJECT "${CMAKE_CURRENT_LIST_DIR}/exception_tag.cpp" ${archives})
  target_link_libraries(throng_side_runtime INTERFACE ${archives})
endblock()

# Makes the executable `target` a side module that exports the C function `entry`.
function(throng_make_side_module target entry)
  target_link_libraries(${target} PRIVATE throng_side_runtime)
  target_link_options(${target} PRIVATE -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_${entry}
    -Wno-experimental LINKER:-Bsymbolic)
  set_target_properties(${target} PROPERTIES PREFIX lib SUFFIX .wasm)
endfunction()
