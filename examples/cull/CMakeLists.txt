cmake_minimum_required(VERSION 3.22)
project(cull C CXX)

find_package(Vulkan REQUIRED)
find_package(gpubench REQUIRED)

add_executable(cull cull.c gpu.c)
set_target_properties(cull PROPERTIES C_STANDARD 99)
target_link_libraries(cull PRIVATE Vulkan::Vulkan)
gpubench_add_kernels(cull NAME cull_kernels CONFIG operations.json)

# The library is written in C++. With this, the program needs no C++ runtime beside it.
target_link_options(cull PRIVATE $<$<CXX_COMPILER_ID:GNU>:-static-libstdc++ -static-libgcc>)
