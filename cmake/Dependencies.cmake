# Every library is linked statically or is header-only, so that the binary can be copied to another
# machine. The Vulkan loader is opened at run time.
find_package(Threads REQUIRED)
find_path(CHART_JS_DIR chart.min.js PATH_SUFFIXES share/javascript/chart.js
          PATHS ${CMAKE_SYSTEM_PREFIX_PATH} REQUIRED)

# Makes the target NAME_headers from the folder that holds `header`.
function(gpubench_headers name header)
  string(TOUPPER ${name}_INCLUDE_DIR folder)
  find_path(${folder} ${header} HINTS $ENV{VULKAN_SDK}/include REQUIRED)
  add_library(${name}_headers INTERFACE)
  target_include_directories(${name}_headers SYSTEM INTERFACE ${${folder}})
  target_compile_definitions(${name}_headers INTERFACE ${ARGN})
endfunction()

gpubench_headers(boost boost/math/distributions.hpp)
gpubench_headers(cli11 CLI/CLI.hpp)
gpubench_headers(fmt fmt/format.h FMT_HEADER_ONLY=1)
gpubench_headers(json nlohmann/json.hpp)
gpubench_headers(spdlog spdlog/spdlog.h SPDLOG_FMT_EXTERNAL [[SPDLOG_EOL="\n"]])
gpubench_headers(xxhash xxhash.h XXH_INLINE_ALL)
gpubench_headers(vulkan vulkan/vulkan_raii.hpp VK_NO_PROTOTYPES VULKAN_HPP_NO_CONSTRUCTORS
                 VULKAN_HPP_NO_SETTERS VULKAN_HPP_NO_SPACESHIP_OPERATOR)
target_link_libraries(vulkan_headers INTERFACE ${CMAKE_DL_LIBS})

# Makes the target NAME_library from the first of these libraries that there is.
function(gpubench_library name header)
  gpubench_headers(${name} ${header})
  find_library(${name}_ARCHIVE NAMES ${ARGN} HINTS $ENV{VULKAN_SDK}/lib REQUIRED)
  add_library(${name}_library INTERFACE)
  target_link_libraries(${name}_library INTERFACE ${name}_headers ${${name}_ARCHIVE})
endfunction()

gpubench_library(spirv_cross spirv_cross/spirv_cross.hpp spirv-cross-core)
gpubench_library(utf8proc utf8proc.h libutf8proc.a utf8proc_static utf8proc)
target_compile_definitions(utf8proc_library INTERFACE UTF8PROC_STATIC)

gpubench_library(re2 re2/re2.h libre2.a re2)
# A newer RE2 needs Abseil, and says so.
find_package(PkgConfig)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(re2 REQUIRED re2)
  list(FILTER re2_LINK_LIBRARIES EXCLUDE REGEX "re2\\.[a-z]+$")
  target_link_libraries(re2_library INTERFACE ${re2_LINK_LIBRARIES})
endif()

gpubench_library(shaderc shaderc/shaderc.hpp shaderc_combined shaderc_shared shaderc)
# Most packages leave glslang and SPIRV-Tools out of that archive.
set(shaderc_parts "")
foreach(part shaderc_util glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV
             SPIRV-Tools-opt SPIRV-Tools)
  find_library(SHADERC_PART_${part} ${part} HINTS $ENV{VULKAN_SDK}/lib)
  if(SHADERC_PART_${part})
    list(APPEND shaderc_parts ${SHADERC_PART_${part}})
  endif()
endforeach()
# Named twice, because the archives refer to one another.
target_link_libraries(shaderc_library INTERFACE ${shaderc_parts} ${shaderc_parts})

add_library(platform_library INTERFACE)
if(WIN32)
  target_link_libraries(platform_library INTERFACE psapi)
else()
  find_library(BOOST_FILESYSTEM_LIBRARY NAMES libboost_filesystem.a boost_filesystem REQUIRED)
  target_link_libraries(platform_library INTERFACE boost_headers ${BOOST_FILESYSTEM_LIBRARY})
endif()
