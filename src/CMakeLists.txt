set(generated ${PROJECT_BINARY_DIR}/generated)

function(gpubench_embed function root)
  add_custom_command(
    OUTPUT ${generated}/${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${ARGN}" -DFUNCTION=${function}
            -DOUTPUT=${generated}/${function}.cpp -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    DEPENDS "${root}/$<JOIN:${ARGN},;${root}/>" ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    VERBATIM)
  target_sources(gpubench_generated PRIVATE ${generated}/${function}.cpp)
endfunction()

add_custom_target(gpubench_version
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${generated}/version.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake
  BYPRODUCTS ${generated}/version.cpp)
add_library(gpubench_generated STATIC ${generated}/version.cpp)
target_include_directories(gpubench_generated PRIVATE .)

set(kernel_root ${PROJECT_SOURCE_DIR}/kernels)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${kernel_root}
     ${kernel_root}/*.comp ${kernel_root}/*.glsl ${kernel_root}/*.json)
gpubench_embed(embedded_kernels ${kernel_root} ${kernels})

set(config_root ${PROJECT_SOURCE_DIR}/configs)
file(GLOB configs CONFIGURE_DEPENDS RELATIVE ${config_root} ${config_root}/*.json)
gpubench_embed(embedded_configs ${config_root} ${configs})
gpubench_embed(embedded_page ${CMAKE_CURRENT_SOURCE_DIR}/report/page
               page.html style.css data.js view.js table.js cases.js summary.js bars.js charts.js
               main.js)
gpubench_embed(embedded_charts ${CHART_JS_DIR} chart.min.js)

# The engine library. It needs no library but the C++ one, and is installed as one archive.
gpubench_module(base LIBRARIES fmt_headers xxhash_headers)
gpubench_module(plan IMPORTS base)
gpubench_module(ops IMPORTS base plan)
gpubench_module(runtime IMPORTS base plan ops LIBRARIES vulkan_headers)
target_include_directories(gpubench_runtime PUBLIC ${PROJECT_SOURCE_DIR}/include)
set(library_parts gpubench_base gpubench_plan gpubench_ops gpubench_runtime)
set_target_properties(${library_parts} PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
list(TRANSFORM library_parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE library_objects)
add_library(gpubench_library STATIC ${library_objects})
set_target_properties(gpubench_library PROPERTIES OUTPUT_NAME gpubench LINKER_LANGUAGE CXX)

gpubench_module(support
  IMPORTS base
  LIBRARIES gpubench_generated spdlog_headers Threads::Threads platform_library re2_library
            utf8proc_library)
gpubench_module(model IMPORTS base plan ops support)
gpubench_module(datafile IMPORTS base support)
set(core base plan ops support model)
gpubench_module(primitives IMPORTS ${core} datafile LIBRARIES boost_headers)
gpubench_module(custom IMPORTS ${core} datafile primitives)
gpubench_module(execute IMPORTS ${core})
gpubench_module(gpu
  IMPORTS ${core} runtime execute LIBRARIES vulkan_headers shaderc_library spirv_cross_library)
gpubench_module(measure IMPORTS ${core} execute LIBRARIES boost_headers)
gpubench_module(config
  IMPORTS ${core} custom measure LIBRARIES json_headers)
gpubench_module(results IMPORTS ${core} measure config)
gpubench_module(report IMPORTS ${core} measure config results)
gpubench_module(bench IMPORTS ${core} datafile execute measure config results)
gpubench_module(checkpoint IMPORTS ${core} config results bench)
gpubench_module(verify IMPORTS ${core} custom config)
gpubench_module(tune IMPORTS ${core} config results)
gpubench_module(checkup IMPORTS ${core} config bench verify tune)
gpubench_module(precompile IMPORTS ${core} runtime config)
gpubench_module(cli
  IMPORTS ${core} execute measure config results report bench checkpoint verify tune checkup
          precompile
  LIBRARIES cli11_headers)

add_executable(gpubench main.cpp)
gpubench_program(gpubench)
target_link_libraries(gpubench PRIVATE gpubench_cli gpubench_gpu gpubench_primitives)
add_dependencies(gpubench gpubench_library)  # so that whatever builds the program can be installed

# The same program in three units, for the linter, the sanitizers and the check for Windows. Most of a
# unit's time goes on the same headers. The private names within one must differ.
add_executable(gpubench-grouped EXCLUDE_FROM_ALL)
gpubench_program(gpubench-grouped)
set_target_properties(gpubench-grouped PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
function(gpubench_group name)
  foreach(module IN LISTS ARGN)
    get_target_property(sources gpubench_${module} SOURCES)
    get_target_property(libraries gpubench_${module} LINK_LIBRARIES)
    list(FILTER libraries EXCLUDE REGEX "^gpubench_")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
    target_sources(gpubench-grouped PRIVATE ${sources})
    target_link_libraries(gpubench-grouped PRIVATE ${libraries})
  endforeach()
endfunction()
gpubench_group(commands
  cli bench checkpoint verify tune checkup precompile report results config measure execute)
gpubench_group(kernels gpu runtime ops plan base custom primitives model)
gpubench_group(system support datafile)
target_sources(gpubench-grouped PRIVATE main.cpp)
set_source_files_properties(main.cpp PROPERTIES UNITY_GROUP commands)
target_include_directories(gpubench-grouped PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpubench-grouped PRIVATE gpubench_generated)
if(GPUBENCH_SANITIZE)
  target_sources(gpubench-grouped PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitize/keep_libraries.cpp)
endif()

if(CMAKE_CUDA_COMPILER)
  gpubench_module(peer IMPORTS ${core} execute LIBRARIES CUDA::cudart_static)
  add_executable(gpubench-cub cub_main.cpp)
  gpubench_program(gpubench-cub)
  target_link_libraries(gpubench-cub PRIVATE gpubench_cli gpubench_peer gpubench_primitives)
endif()
