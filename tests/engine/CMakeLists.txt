# Programs that use the engine library as an engine would: through its C header and its archive, with
# kernels compiled ahead of time. They take the Vulkan set-up from the example.
enable_language(C)
set(GPUBENCH_TEST_FAMILIES software CACHE STRING
    "The families of device that the library's tests run on: nvidia, other or software")

add_executable(gpubench::gpubench ALIAS gpubench)
add_library(gpubench::ops ALIAS gpubench_library)
include(${PROJECT_SOURCE_DIR}/cmake/gpubenchKernels.cmake)

add_library(engine_setup STATIC ${PROJECT_SOURCE_DIR}/examples/cull/gpu.c)
target_include_directories(engine_setup PUBLIC
  ${PROJECT_SOURCE_DIR}/examples/cull ${PROJECT_SOURCE_DIR}/include ${VULKAN_INCLUDE_DIR}
  ${CMAKE_CURRENT_BINARY_DIR}/engine_setup_gpubench)
target_link_libraries(engine_setup PUBLIC gpubench::ops ${VULKAN_LOADER})
gpubench_add_kernels(engine_setup NAME test_kernels CONFIG operations.json
                     FOR ${GPUBENCH_TEST_FAMILIES})

add_executable(engine_tests engine_test.cpp)
gpubench_configure(engine_tests)
target_link_libraries(engine_tests PRIVATE engine_setup GTest::gmock_main)

add_executable(engine_host_time host_time.cpp)
gpubench_configure(engine_host_time)
target_link_libraries(engine_host_time PRIVATE engine_setup)
add_dependencies(gpubench_tests engine_tests engine_host_time)
