# Every library is linked statically or is header-only, so that the binary can be copied to another
# machine. The Vulkan loader is opened at run time.
find_package(Threads REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions.hpp REQUIRED)
find_library(BOOST_FILESYSTEM_LIBRARY NAMES libboost_filesystem.a boost_filesystem REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_path(CHART_JS_DIR chart.min.js PATH_SUFFIXES share/javascript/chart.js
          PATHS ${CMAKE_SYSTEM_PREFIX_PATH} REQUIRED)
find_path(SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_raii.hpp HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_path(SHADERC_INCLUDE_DIR shaderc/shaderc.hpp HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_library(SHADERC_LIBRARY NAMES shaderc_combined shaderc_shared shaderc
             HINTS $ENV{VULKAN_SDK}/lib REQUIRED)

add_library(spdlog_headers INTERFACE)
target_include_directories(spdlog_headers SYSTEM INTERFACE ${SPDLOG_INCLUDE_DIR})
target_compile_definitions(spdlog_headers INTERFACE SPDLOG_FMT_EXTERNAL)

add_library(xxhash_headers INTERFACE)
target_include_directories(xxhash_headers SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(xxhash_headers INTERFACE XXH_INLINE_ALL)

add_library(vulkan_headers INTERFACE)
target_include_directories(vulkan_headers SYSTEM INTERFACE ${VULKAN_INCLUDE_DIR})
target_compile_definitions(vulkan_headers INTERFACE
  VK_NO_PROTOTYPES VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SETTERS
  VULKAN_HPP_NO_SPACESHIP_OPERATOR)
target_link_libraries(vulkan_headers INTERFACE ${CMAKE_DL_LIBS})

# Debian's and Ubuntu's "combined" archive leaves glslang and SPIRV-Tools out.
set(shaderc_parts ${SHADERC_LIBRARY})
foreach(part glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV
             SPIRV-Tools-opt SPIRV-Tools)
  find_library(SHADERC_PART_${part} ${part} HINTS $ENV{VULKAN_SDK}/lib)
  if(SHADERC_PART_${part})
    list(APPEND shaderc_parts ${SHADERC_PART_${part}})
  endif()
endforeach()
add_library(shaderc_library INTERFACE)
target_include_directories(shaderc_library SYSTEM INTERFACE ${SHADERC_INCLUDE_DIR})
# Named twice, because the archives refer to one another.
target_link_libraries(shaderc_library INTERFACE ${shaderc_parts} ${shaderc_parts})

find_path(SPIRV_CROSS_INCLUDE_DIR spirv_cross/spirv_cross.hpp HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_library(SPIRV_CROSS_LIBRARY spirv-cross-core HINTS $ENV{VULKAN_SDK}/lib REQUIRED)
add_library(spirv_cross_library INTERFACE)
target_include_directories(spirv_cross_library SYSTEM INTERFACE ${SPIRV_CROSS_INCLUDE_DIR})
target_link_libraries(spirv_cross_library INTERFACE ${SPIRV_CROSS_LIBRARY})

add_library(boost_headers INTERFACE)
target_include_directories(boost_headers SYSTEM INTERFACE ${BOOST_INCLUDE_DIR})

# Makes the target NAME_library from the archive libNAME.a, and from what pkg-config says it needs.
function(gpubench_static_library name package)
  pkg_check_modules(${name} REQUIRED ${package})
  find_library(${name}_ARCHIVE NAMES lib${name}.a ${name} HINTS ${${name}_LIBRARY_DIRS} REQUIRED)
  list(REMOVE_ITEM ${name}_LIBRARIES ${name})
  add_library(${name}_library INTERFACE)
  target_include_directories(${name}_library SYSTEM INTERFACE ${${name}_INCLUDE_DIRS})
  target_link_libraries(${name}_library INTERFACE ${${name}_ARCHIVE} ${${name}_LIBRARIES})
endfunction()
gpubench_static_library(re2 re2)
gpubench_static_library(utf8proc libutf8proc)
target_compile_definitions(utf8proc_library INTERFACE UTF8PROC_STATIC)
