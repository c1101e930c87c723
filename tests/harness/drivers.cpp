#include "harness/drivers.hpp"

#include <cstdlib>
#include <filesystem>

#include "gpu/backend.hpp"

namespace gpubench {

Environment Driver::environment() const {
  return {{"VK_DRIVER_FILES", icd},
          {"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
          {"VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"},
          {"LP_NATIVE_VECTOR_WIDTH", std::to_string(32 * lanes)},
          // lavapipe's cache ignores the width, so each has its own.
          {"MESA_SHADER_CACHE_DIR", BINARY_DIR "/shader-cache-" + name}};
}

Driver lavapipe(uint32_t lanes) {
  return {"lavapipe" + std::to_string(lanes), LAVAPIPE_ICD, lanes};
}

Driver swiftshader() { return {"swiftshader", SWIFTSHADER_ICD, 4}; }

std::vector<Driver> all_drivers() {
  return {lavapipe(4), lavapipe(8), lavapipe(16), swiftshader()};
}

void OnEachDriver::SetUp() {
  if (std::filesystem::exists(GetParam().icd)) return;
  ASSERT_EQ(std::getenv("CI"), nullptr) << GetParam().name << " must be installed in CI";
  GTEST_SKIP() << GetParam().name << " is not installed";
}

OpenDevice::OpenDevice(const Driver& driver) {
  for (const auto& [name, value] : driver.environment()) setenv(name.c_str(), value.c_str(), 1);
  backend = open_vulkan();
  device = backend->open(0, {});
}

}  // namespace gpubench
