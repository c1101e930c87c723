# gpubench_add_kernels(TARGET NAME name CONFIG file [FOR nvidia other software])
#
# Compiles the config's operations into TARGET, with no GPU, and links the library. The header
# "name.h" then declares `const GbKernels name`. FOR limits the families of device.
function(gpubench_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 kernels "" "NAME;CONFIG" "FOR")
  if(NOT kernels_NAME OR NOT kernels_CONFIG OR kernels_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: gpubench_add_kernels(TARGET NAME name CONFIG file [FOR family...])")
  endif()
  get_filename_component(config "${kernels_CONFIG}" ABSOLUTE)
  list(TRANSFORM kernels_FOR PREPEND --for=)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_gpubench")
  set(source "${folder}/${kernels_NAME}.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    string(APPEND source pp)
  endif()

  file(GENERATE OUTPUT "${folder}/${kernels_NAME}.h" CONTENT "#pragma once
#include <gpubench/ops.h>
#ifdef __cplusplus
extern \"C\" const GbKernels ${kernels_NAME}$<SEMICOLON>
#else
extern const GbKernels ${kernels_NAME}$<SEMICOLON>
#endif
")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND gpubench::gpubench compile "${config}" --name ${kernels_NAME} ${kernels_FOR} -o "${source}"
    DEPENDS "${config}" "$<TARGET_FILE:gpubench::gpubench>"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  target_include_directories(${target} PRIVATE "${folder}")
  target_link_libraries(${target} PRIVATE gpubench::ops)
endfunction()
