// Result files with chosen times, for the commands that only read results.
#pragma once

#include "harness/sandbox.hpp"

namespace gpubench {

inline const std::filesystem::path kVersion1Fixture = kSourceDir / "tests/fixtures/result-v1.json";

// A steady case whose 95% interval reaches `margin`, a share of the median, to either side.
Json timed_case(const std::string& workload, const std::string& variant, double median_ns,
                double margin = 0.001);

// One of a sweep of sizes, in the workload "s".
Json sized_case(uint64_t size, const std::string& variant, double median_ns);

// A case that is wrong, skipped or an error.
Json failed_case(const std::string& workload, const std::string& variant,
                 const std::string& status);

Json result_with(const std::vector<Json>& cases);

// A sandbox in which Vulkan cannot be loaded.
class WithoutVulkan : public testing::Test {
 protected:
  WithoutVulkan();

  void store(const std::string& name, const Json& result) const {
    sandbox.write(name, result.dump());
  }

  Sandbox sandbox;
};

}  // namespace gpubench
