find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(GLSLC glslc REQUIRED)
find_file(LAVAPIPE_ICD NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
find_file(RADV_ICD NAMES radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json radeon_icd.json
          PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
find_file(SWIFTSHADER_ICD vk_swiftshader_icd.json PATH_SUFFIXES lib/chromium)

find_library(VULKAN_LOADER vulkan REQUIRED)
find_program(CHROMIUM NAMES chromium)
find_program(FIREFOX NAMES firefox-esr)  # CI does without
find_file(GOOGLE_COMPARE compare.py PATH_SUFFIXES share/benchmark REQUIRED)
# The system's own, which has the system's SciPy and jsonschema.
find_program(SYSTEM_PYTHON python3 NO_SYSTEM_ENVIRONMENT_PATH REQUIRED)

add_library(faulty_loader MODULE faulty_loader/loader.cpp)
gpubench_configure(faulty_loader)
target_link_libraries(faulty_loader PRIVATE vulkan_headers)
target_compile_definitions(faulty_loader PRIVATE REAL_LOADER="${VULKAN_LOADER}")
set_target_properties(faulty_loader PROPERTIES
  OUTPUT_NAME vulkan LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/faulty_loader)

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
add_executable(gpubench_tests ${sources})
gpubench_configure(gpubench_tests)
set_target_properties(gpubench_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
add_dependencies(gpubench_tests gpubench faulty_loader)
target_include_directories(gpubench_tests PRIVATE .)
# Optimising the tests would take longer than running them.
target_compile_options(gpubench_tests PRIVATE -O0)
target_link_libraries(gpubench_tests PRIVATE
  gpubench_bench gpubench_verify gpubench_tune gpubench_report gpubench_gpu gpubench_primitives
  GTest::gmock_main rapidcheck)
target_compile_definitions(gpubench_tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}" GLSLC="${GLSLC}"
  LAVAPIPE_ICD="${LAVAPIPE_ICD}" SWIFTSHADER_ICD="${SWIFTSHADER_ICD}" CHROMIUM="${CHROMIUM}"
  RADV_ICD="${RADV_ICD}"
  FIREFOX="${FIREFOX}" GOOGLE_COMPARE="${GOOGLE_COMPARE}" SYSTEM_PYTHON="${SYSTEM_PYTHON}")

add_subdirectory(engine)

include(GoogleTest)
# Tests that open a device in their own process print the validation layer's complaints.
gtest_discover_tests(gpubench_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
  PROPERTIES FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)" ENVIRONMENT "RC_PARAMS=seed=1"
             TIMEOUT 900)
