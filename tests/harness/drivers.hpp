#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "execute/device.hpp"

namespace gpubench {

using Environment = std::map<std::string, std::string>;

// A software driver, under the validation layer.
struct Driver {
  std::string name;
  std::string icd;
  uint32_t lanes = 0;

  [[nodiscard]] Environment environment() const;
};

Driver lavapipe(uint32_t lanes = 8);
Driver swiftshader();
std::vector<Driver> all_drivers();

// Runs once for each driver, and is skipped where that is not installed.
class OnEachDriver : public testing::TestWithParam<Driver> {
 protected:
  void SetUp() override;
};

inline std::string driver_name(const testing::TestParamInfo<Driver>& info) {
  return info.param.name;
}

// A device in the test's own process.
struct OpenDevice {
  explicit OpenDevice(const Driver& driver = lavapipe());

  std::unique_ptr<Backend> backend;
  std::shared_ptr<Device> device;
};

}  // namespace gpubench
