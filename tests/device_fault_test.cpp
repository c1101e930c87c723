// Faults injected at the Vulkan boundary, by tests/faulty_loader.
#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

class DeviceFault : public testing::Test {
 protected:
  void inject(const std::string& fault, int spared = 0) {
    sandbox.inject(fault);
    sandbox.environment["FAULT_PASS"] = "reduce tiles";
    sandbox.environment["FAULT_SPARE"] = std::to_string(spared);
  }

  // Of these five cases, only the middle one has a pass that is struck.
  [[nodiscard]] Outcome run_five(const Arguments& more = {}) const {
    return sandbox.run(
        R"({"name": "a", "primitive": "reduce", "size": 99, "variants": "naive-atomic"},
                          {"name": "b", "primitive": "scan", "size": 9000},
                          {"name": "c", "primitive": "reduce", "size": 99, "variants": "naive-atomic"})",
        more);
  }

  void expect_only_the_struck_case_failed(const Outcome& outcome, const std::string& reason) const {
    EXPECT_EQ(outcome.code, 4) << outcome.err;
    EXPECT_EQ(sandbox.read_json("result.json").at("complete"), true);
    EXPECT_EQ(sandbox.cases().size(), 5U);
    for (const Json& each : sandbox.cases()) {
      const bool is_struck = each.at("variant") == "reduce-then-scan";
      EXPECT_EQ(each.at("status"), is_struck ? "error" : "ok") << each.at("id");
      EXPECT_EQ(each.contains("median_ns"), !is_struck);
      EXPECT_THAT(each.value("reason", ""), HasSubstr(is_struck ? reason : ""));
    }
  }

  Sandbox sandbox;
};

TEST_F(DeviceFault, ALostDeviceCostsOneCase) {
  inject("lose");
  expect_only_the_struck_case_failed(run_five(), "DeviceLost");
}

TEST_F(DeviceFault, ALossAmidInterleavedSamplesIsTracedToItsCase) {
  inject("lose", 3);
  expect_only_the_struck_case_failed(run_five(), "DeviceLost");
}

TEST_F(DeviceFault, AHungKernelCostsOneCase) {
  inject("hang");
  expect_only_the_struck_case_failed(run_five(), "--timeout");
}

TEST_F(DeviceFault, ADeviceThatStaysLostEndsTheRunWithWhatIsFinished) {
  inject("lose-for-good");
  EXPECT_EQ(run_five().code, 4);
  EXPECT_EQ(sandbox.read_json("result.json").at("complete"), false);
  ASSERT_EQ(sandbox.cases().size(), 2U);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "ok");
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "error");
}

TEST_F(DeviceFault, ResumeGetsPastACaseThatAlwaysCrashesTheDriver) {
  inject("crash");
  EXPECT_GT(run_five().code, 128);
  expect_only_the_struck_case_failed(run_five({"--resume"}), "crashed");
}

TEST_F(DeviceFault, VerifyGoesOnAfterALoss) {
  inject("lose");
  sandbox.write("config.json", R"({"workloads": [{"primitive": "scan", "size": 1}]})");
  const Outcome outcome =
      sandbox.gpubench({"verify", "config.json", "--share", "0", "-o", "result.json"});
  EXPECT_EQ(outcome.code, 4) << outcome.err;
  EXPECT_EQ(sandbox.read_json("result.json").at("complete"), true);
  for (const Json& each : sandbox.cases()) {
    EXPECT_TRUE(each.at("status") != "error" || each.at("variant") == "reduce-then-scan") << each;
  }
}

constexpr std::string_view kLargeThenSmall =
    R"({"primitive": "reduce", "size": ["2^20", 99], "variants": "tree"})";

TEST_F(DeviceFault, AFailedAllocationCostsOneCase) {
  inject("starve");
  EXPECT_EQ(sandbox.run(kLargeThenSmall).code, 4);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "error");
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""), HasSubstr("cannot allocate 4"));
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "ok");
}

TEST_F(DeviceFault, ACaseTooLargeForTheDeviceIsSkippedWithTheSizes) {
  inject("small-heap");
  EXPECT_EQ(sandbox.run(kLargeThenSmall).code, 0);
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""),
              testing::ContainsRegex("need 4.* MiB, and the device has room for 1.* MiB"));
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "ok");
}

TEST_F(DeviceFault, AnUnusableDeviceSaysWhatToDo) {
  for (const auto& [fault, advice] :
       {std::pair{"old", "1.2 is needed; update its driver"},
        {"no-timestamps", "no compute queue has timestamps; update its driver"},
        {"late-timestamps", "timestamps do not enclose the work"}}) {
    inject(fault);
    const Outcome outcome = run_five();
    EXPECT_EQ(outcome.code, 4);
    EXPECT_THAT(outcome.err, HasSubstr(advice));
  }
}

}  // namespace
}  // namespace gpubench
