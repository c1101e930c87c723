# Builds the libraries that gpubench links, for MinGW, from Debian's source packages in SOURCES.
# Their headers are those of the installed packages. scripts/windows runs this.
cmake_minimum_required(VERSION 3.22)
project(gpubench_libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_FIND_ROOT_PATH}/lib)
add_compile_options(-w)
include_directories(SYSTEM ${CMAKE_FIND_ROOT_PATH}/include)
foreach(package spirv-tools glslang shaderc spirv-cross re2 utf8proc)
  file(GLOB ${package} ${SOURCES}/${package}-[0-9]*/CMakeLists.txt)
  cmake_path(GET ${package} PARENT_PATH ${package})
endforeach()

set(SPIRV-Headers_SOURCE_DIR ${CMAKE_FIND_ROOT_PATH})
foreach(option SPIRV_SKIP_EXECUTABLES SKIP_SPIRV_TOOLS_INSTALL SKIP_GLSLANG_INSTALL)
  set(${option} ON CACHE BOOL "")
endforeach()
foreach(option SPIRV_WERROR ENABLE_GLSLANG_BINARIES ENABLE_SPVREMAPPER ENABLE_CTEST BUILD_EXTERNAL
               RE2_BUILD_TESTING)
  set(${option} OFF CACHE BOOL "")
endforeach()
foreach(package spirv-tools glslang re2)
  add_subdirectory(${${package}} ${package} EXCLUDE_FROM_ALL)
endforeach()

# These three are a few files each, and their own projects build much else.
file(GLOB shaderc_sources ${shaderc}/libshaderc/src/*.cc ${shaderc}/libshaderc_util/src/*.cc)
list(FILTER shaderc_sources EXCLUDE REGEX "_test\\.cc$")
add_library(shaderc STATIC ${shaderc_sources})
target_include_directories(shaderc PRIVATE
  ${shaderc}/libshaderc/include ${shaderc}/libshaderc_util/include ${CMAKE_FIND_ROOT_PATH}/include/glslang)
target_compile_definitions(shaderc PRIVATE ENABLE_HLSL)

list(TRANSFORM spirv-cross APPEND /spirv_ OUTPUT_VARIABLE spirv)
add_library(spirv-cross-core STATIC
  ${spirv}cross.cpp ${spirv}parser.cpp ${spirv}cross_parsed_ir.cpp ${spirv}cfg.cpp)

add_library(utf8proc STATIC ${utf8proc}/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)

add_custom_target(libraries ALL)
add_dependencies(libraries SPIRV-Tools-opt glslang SPIRV re2)
