# Enables CUDA where a recent enough toolkit is found, and otherwise leaves CMAKE_CUDA_COMPILER unset.
find_package(CUDAToolkit 13.0 QUIET)
if(NOT CUDAToolkit_FOUND OR CMAKE_VERSION VERSION_LESS 3.25.1)
  return()
endif()

set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
set(architectures_given ${CMAKE_CUDA_ARCHITECTURES})
enable_language(CUDA)
if(NOT architectures_given)
  # This machine's card, or else the H100's.
  if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
    set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "CUDA architectures" FORCE)
  else()
    set(CMAKE_CUDA_ARCHITECTURES 90-real CACHE STRING "CUDA architectures" FORCE)
  endif()
endif()
# The files that nvcc compiles use C++20, which CMake 3.25.1 cannot yet ask it for by name.
set(CMAKE_CUDA_STANDARD_DEFAULT "")
string(APPEND CMAKE_CUDA_FLAGS " -std=c++20")
