option(GPUBENCH_UNITY "Compile each folder of src/ as one unit, which is several times faster" ON)

if(GPUBENCH_SANITIZE OR GPUBENCH_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(GPUBENCH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # libstdc++ 12's own stable_sort trips this warning.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-deprecated-declarations>)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives this warning for joining a literal and a string at -O3.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

set(other_system windows)
if(WIN32)
  set(other_system linux)
  enable_language(RC)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>)
endif()

function(gpubench_configure target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPUBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:/utf-8 /bigobj /permissive- /fp:precise>)
  else()
    # Fused multiply-adds would make a seed's layout depend on the processor.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${GPUBENCH_WERROR}>:-Werror>>)
  endif()
endfunction()

function(gpubench_program target)
  gpubench_configure(${target})
  # glslang recurses deeply, and Windows gives a thread 1 or 2 MiB of stack unless it is asked.
  if(MSVC)
    target_sources(${target} PRIVATE windows.manifest)
    target_link_options(${target} PRIVATE /STACK:8388608)
  elseif(WIN32)
    target_sources(${target} PRIVATE windows.rc mingw_utf8.cpp)
    target_link_options(${target} PRIVATE LINKER:--stack,8388608,--wrap,mbrtowc)
  endif()
endfunction()

# Makes the library gpubench_NAME from the folder src/NAME. Its files may include only their own
# folder and those in IMPORTS, which must be declared already: so imports point one way.
function(gpubench_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "IMPORTS;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp ${name}/*.cu)
  list(FILTER sources EXCLUDE REGEX "_${other_system}\\.cpp$")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"[a-z_]+/")
    list(TRANSFORM includes REPLACE "^#include \"([a-z_]+)/.*" "\\1")
    list(REMOVE_ITEM includes ${name} ${module_IMPORTS})
    if(includes)
      message(FATAL_ERROR "${source} includes from ${includes}, which ${name} does not import")
    endif()
  endforeach()

  foreach(import IN LISTS module_IMPORTS)
    if(NOT TARGET gpubench_${import})
      message(FATAL_ERROR "${name} imports ${import}, which is not below it")
    endif()
  endforeach()
  list(TRANSFORM module_IMPORTS PREPEND gpubench_)
  add_library(gpubench_${name} STATIC ${sources})
  target_link_libraries(gpubench_${name} PUBLIC ${module_IMPORTS} ${module_LIBRARIES})
  gpubench_configure(gpubench_${name})
endfunction()
