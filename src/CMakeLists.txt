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
               page.html style.css data.js charts.js table.js main.js)
gpubench_embed(embedded_charts ${CHART_JS_DIR} chart.min.js)

gpubench_module(support
  LIBRARIES gpubench_generated fmt::fmt-header-only spdlog_headers xxhash_headers Threads::Threads
            boost_headers ${BOOST_FILESYSTEM_LIBRARY} re2_library utf8proc_library)
gpubench_module(model IMPORTS support)
gpubench_module(datafile IMPORTS support)
gpubench_module(primitives IMPORTS support model datafile)
gpubench_module(custom IMPORTS support model)
gpubench_module(execute IMPORTS support model)
gpubench_module(gpu IMPORTS support model execute LIBRARIES vulkan_headers shaderc_library)
gpubench_module(measure IMPORTS support model execute LIBRARIES boost_headers)
gpubench_module(config
  IMPORTS support model custom measure LIBRARIES nlohmann_json::nlohmann_json)
gpubench_module(results IMPORTS support model measure config)
gpubench_module(report IMPORTS support model measure config results)
gpubench_module(bench IMPORTS support model execute measure config results)
gpubench_module(checkpoint IMPORTS support model config results bench)
gpubench_module(verify IMPORTS support model custom config)
gpubench_module(tune IMPORTS support model config results)
gpubench_module(cli
  IMPORTS support model execute measure config results report bench checkpoint verify tune
  LIBRARIES CLI11::CLI11)

add_executable(gpubench main.cpp)
target_link_libraries(gpubench PRIVATE gpubench_cli gpubench_gpu gpubench_primitives)
gpubench_configure(gpubench)
if(GPUBENCH_SANITIZE)
  target_sources(gpubench PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitize/keep_libraries.cpp)
endif()

if(CMAKE_CUDA_COMPILER)
  gpubench_module(peer IMPORTS support model primitives execute LIBRARIES CUDA::cudart_static)
  add_executable(gpubench-cub cub_main.cpp)
  target_link_libraries(gpubench-cub PRIVATE gpubench_cli gpubench_peer)
  gpubench_configure(gpubench-cub)
endif()
