find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(GLSLC glslc REQUIRED)
find_file(LAVAPIPE_ICD NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
find_file(SWIFTSHADER_ICD vk_swiftshader_icd.json PATH_SUFFIXES lib/chromium)

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
add_executable(gpubench_tests ${sources})
gpubench_configure(gpubench_tests)
set_target_properties(gpubench_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
add_dependencies(gpubench_tests gpubench)
target_include_directories(gpubench_tests PRIVATE .)
# Optimising the tests would take longer than running them.
target_compile_options(gpubench_tests PRIVATE -O0)
target_link_libraries(gpubench_tests PRIVATE
  gpubench_bench gpubench_verify gpubench_report gpubench_gpu gpubench_primitives
  GTest::gmock_main rapidcheck)
target_compile_definitions(gpubench_tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}" GLSLC="${GLSLC}"
  LAVAPIPE_ICD="${LAVAPIPE_ICD}" SWIFTSHADER_ICD="${SWIFTSHADER_ICD}")

include(GoogleTest)
# Tests that open a device in their own process print the validation layer's complaints.
gtest_discover_tests(gpubench_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
  PROPERTIES FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)" ENVIRONMENT "RC_PARAMS=seed=1"
             TIMEOUT 900)
