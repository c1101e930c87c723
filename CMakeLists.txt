cmake_minimum_required(VERSION 3.22)
project(gpubench VERSION 0.1.0 LANGUAGES CXX)

option(GPUBENCH_TESTS "Build the tests" OFF)
option(GPUBENCH_CUB "Build gpubench-cub if the CUDA toolkit is found" ON)
option(GPUBENCH_WERROR "Treat compiler warnings as errors" $ENV{GPUBENCH_WERROR})
option(GPUBENCH_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(GPUBENCH_FUZZ "Build the fuzzers, which needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)
if(GPUBENCH_CUB)
  include(cmake/Cuda.cmake)
endif()

add_subdirectory(src)

include(cmake/Packaging.cmake)

if(GPUBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(GPUBENCH_TESTS OR GPUBENCH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
