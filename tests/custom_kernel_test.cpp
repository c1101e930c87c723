// Users' own kernels, by the contract of docs/custom-kernels.md.
#include <fmt/format.h>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

class Starter : public testing::TestWithParam<std::string> {};

TEST_P(Starter, RunsVerifiesAndIsNeverOverwritten) {
  const Sandbox sandbox;
  const std::string config = "own/" + GetParam() + ".json";
  ASSERT_EQ(sandbox.gpubench({"init", GetParam(), "-o", "own"}).code, 0);
  const Outcome run = sandbox.gpubench({"run", config, "--set", "budget_ms=0", "--set",
                                        "checked_runs=0", "--filter", "mine", "-o", "result.json"});
  EXPECT_EQ(run.code, 0) << run.out << run.err;
  // The segmented starters take a group for each segment, which is slow on a software driver.
  const std::string slow =
      kLargestSizes + "|^(segmented|r.*-).*(rounds=[0-9]{5}|items=[0-9]{5}|counts=[0-9]{6})";
  const Outcome sweep = sandbox.gpubench(
      {"verify", config, "--set", "checked_runs=1", "--filter", "mine", "--exclude", slow});
  EXPECT_EQ(sweep.code, 0) << sweep.out << sweep.err;

  sandbox.write(config, "edited");
  expect_refusal(sandbox.gpubench({"init", GetParam(), "-o", "own"}), "exists already");
  EXPECT_EQ(sandbox.read(config), "edited");
}

TEST(ShippedConfig, IsWrittenWithShadersThatItThenUses) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.gpubench({"init", "splatting", "-o", "own"}).code, 0);
  const auto inspect = [&] {
    return sandbox.gpubench({"inspect", "own/splatting.json", "--filter", "one-sort", "--set",
                             "numbers.splat_count=9"});
  };
  EXPECT_EQ(inspect().code, 0);
  sandbox.write("own/scene.glsl", "#error edited\n");
  expect_refusal(inspect(), "edited");
}

TEST(ShippedConfig, NamesTheKeyThatWasMeant) {
  const Sandbox sandbox;
  for (const std::string setting : {"splat_count=9", "numbers.splats=9"})
    expect_refusal(sandbox.gpubench({"run", "splatting", "--set", setting}), "numbers.splat_count");
}

INSTANTIATE_TEST_SUITE_P(Init, Starter,
                         testing::Values("expand", "append", "scan", "reduce", "local-scan",
                                         "segmented-scan", "segmented-reduce", "custom", "sort",
                                         "histogram", "reduce-by-key", "run-length"));

class OwnKernel : public testing::Test {
 protected:
  static constexpr std::string_view kSum = "if (i < size) atomicAdd(target, source[i]);";
  static constexpr std::string_view kOnePass = R"-("zero": "target", "groups": "ceil(size / 64)")-";

  // The body is on line 9.
  void write_kernel(std::string_view body, std::string_view declarations = "") const {
    sandbox.write("sum.comp", fmt::format(R"(#version 460
layout(local_size_x = 64, local_size_x_id = 0) in;
layout(binding = 0) buffer Source {{ uint source[]; }};
layout(binding = 1) buffer Target {{ uint target; }};
layout(push_constant) uniform Numbers {{ uint size; uint second; }};
{}
void main() {{
  const uint i = gl_GlobalInvocationID.x;
  {}
}})",
                                          declarations, body));
  }

  [[nodiscard]] Outcome run_with(std::string_view keys,
                                 std::string_view kernel = "sum.comp") const {
    return sandbox.run(
        fmt::format(R"({{"name": "w", "primitive": "reduce", "size": 1000, "variants":
                                       {{"variant": "mine", "kernel": "{}", {}}}}})",
                    kernel, keys));
  }

  [[nodiscard]] std::string reason() const { return sandbox.cases().at(0).value("reason", ""); }

  Sandbox sandbox;
};

TEST_F(OwnKernel, AnOutputIsPoisonedUnlessTheConfigZeroesIt) {
  write_kernel(kSum);
  EXPECT_EQ(run_with(kOnePass).code, 0);
  EXPECT_EQ(sandbox.cases().at(0).at("passes").at(0).at("label"), "zero") << "which is timed";
  EXPECT_EQ(run_with(R"("groups": 16)").code, 3);
}

TEST_F(OwnKernel, ReadySpirvTakesAnEntryPointAndASweepOfConstants) {
  write_kernel(kSum);
  ASSERT_EQ(sandbox
                .shell({"glslangValidator", "-V", "-e", "Sum", "--source-entrypoint", "main",
                        "sum.comp", "-o", "sum.spv"})
                .code,
            0);
  const std::string keys =
      R"-("zero": "target", "constants": {"0": [32, 128]}, "groups": "ceil(size / constants.0)")-";
  expect_refusal(run_with(keys, "sum.spv"), "only: Sum");
  ASSERT_EQ(run_with(keys + R"(, "entry": "Sum")", "sum.spv").code, 0);
  EXPECT_EQ(sandbox.cases().at(1).at("id"), "w/mine/constants.0=128,size=1000");

  sandbox.write("sum.spv", sandbox.read("sum.spv").substr(0, 400));
  expect_refusal(run_with(keys + R"(, "entry": "Sum")", "sum.spv"), "not valid SPIR-V");
}

TEST_F(OwnKernel, APassCanDispatchTheNextIndirectly) {
  write_kernel(fmt::format("if (PASS == 1) grid = uvec3(second, 1, 1); else {}", kSum),
               "layout(binding = 8) buffer Grid { uvec3 grid; };");
  const Outcome outcome = run_with(R"-("zero": "target", "scratch": {"grid": 12}, "passes": [
      {"defines": {"PASS": 1}, "groups": 1, "push": ["size", "ceil(size / 64)"]},
      {"defines": {"PASS": 2}, "indirect": "grid"}])-");
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

TEST_F(OwnKernel, ScratchIsKeptBetweenRunsUnlessZeroed) {
  write_kernel("if (i < size && atomicAdd(seen[i], 1) == 0) atomicAdd(target, source[i]);",
               "layout(binding = 8) buffer Seen { uint seen[]; };");
  const std::string keys = R"("scratch": {"seen": "4 * size"}, "groups": 16, "zero": )";
  EXPECT_EQ(run_with(keys + R"(["target", "seen"])").code, 0);
  EXPECT_EQ(run_with(keys + R"("target")").code, 3);
  EXPECT_THAT(reason(), HasSubstr("after 1 right run"));
}

TEST_F(OwnKernel, AWritePastTheEndIsCaught) {
  write_kernel(fmt::format("{} spare[i] = 1;", kSum),
               "layout(binding = 8) buffer Spare { uint spare[]; };");
  EXPECT_EQ(run_with(fmt::format(R"({}, "scratch": {{"spare": "4 * size"}})", kOnePass)).code, 3);
  EXPECT_THAT(reason(), HasSubstr("spare: written past the end"));
}

TEST_F(OwnKernel, ACompileErrorGivesTheUsersFileAndLine) {
  write_kernel("typo = 1;");
  expect_refusal(run_with(kOnePass), "sum.comp:9: error: 'typo'");
  sandbox.write("parts/helper.glsl", "\xEF\xBB\xBF// fine\r\nnonsense here;\r\n");
  write_kernel(kSum, R"(#include "parts/helper.glsl")");
  expect_refusal(run_with(kOnePass), "parts/helper.glsl:2:");
  sandbox.write("sum.comp", "void main() {}");
  expect_refusal(run_with(kOnePass), "start it with #version 460");
  EXPECT_FALSE(exists(sandbox.path("result.json")));
}

TEST_F(OwnKernel, ABreachOfTheContractIsRefusedBeforeAnythingRuns) {
  write_kernel("target = stray;", "layout(binding = 5) buffer Stray { uint stray; };");
  expect_refusal(run_with(kOnePass), "`Stray`, at set 0, binding 5, is not bound");
  write_kernel("target = stray;", "layout(binding = 2) uniform Stray { uint stray; };");
  expect_refusal(run_with(kOnePass), "has no values for `stray`");
  write_kernel(kSum);
  expect_refusal(run_with(R"("groups": 1, "push": "size")"), "declares 8 bytes of push constants");
  expect_refusal(run_with(R"("groups": "sise / 64")"), "sise");
  expect_refusal(run_with(R"("groups": 1, "zero": "source")"), "found \"source\"");
  expect_refusal(run_with(R"("groups": 1, "defines": {"A": "1\n#define B"})"), "defines.A");
  expect_refusal(run_with(R"("groups": 1)", "absent.comp"), "there is no file absent.comp");
}

TEST_F(OwnKernel, WhatTheDeviceCannotRunIsSkipped) {
  write_kernel(kSum);
  EXPECT_EQ(run_with(R"("groups": 1, "constants": {"0": 4096})").code, 4);
  EXPECT_THAT(reason(), HasSubstr("groups of 4096"));
  EXPECT_EQ(run_with(R"("groups": "2^20")").code, 4);
  EXPECT_THAT(reason(), HasSubstr("the device allows 65,535"));
  write_kernel("s_big[i] = i; barrier(); target = s_big[size];", "shared uint s_big[1 << 20];");
  EXPECT_EQ(run_with(kOnePass).code, 4);
  EXPECT_THAT(reason(), HasSubstr("of shared memory"));
}

TEST_F(OwnKernel, AResultInAnotherFolderStillFindsItsKernel) {
  write_kernel(kSum);
  ASSERT_EQ(run_with(kOnePass).code, 0);
  ASSERT_EQ(sandbox.gpubench({"run", "config.json", "-o", "deep/down/first.json"}).code, 0);
  EXPECT_EQ(sandbox.gpubench({"run", "deep/down/first.json", "-o", "second.json"}).code, 0);
}

TEST_F(OwnKernel, NoCommandWritesOverAKernelOrADataFile) {
  write_kernel(kSum);
  sandbox.write("values.txt", "1\n2\n");
  ASSERT_EQ(run_with(kOnePass).code, 0);
  for (const char* command : {"run", "tune", "verify"}) {
    for (const char* input : {"sum.comp", "values.txt"}) {
      expect_refusal(sandbox.gpubench({command, "config.json", "--set", "size=2", "--set",
                                       "values.file=values.txt", "-o", input}),
                     "also an input");
    }
  }
}

TEST_F(OwnKernel, ResumeRefusesAKernelThatHasChanged) {
  write_kernel(kSum);
  ASSERT_EQ(run_with(kOnePass).code, 0);
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "--resume"}).code, 0);
  write_kernel("");
  expect_refusal(sandbox.gpubench({"run", "result.json", "--resume"}),
                 "another version of a kernel");
}

TEST_F(OwnKernel, AnErrorThatOnlyALaterTypeMeetsComesBeforeAnyCase) {
  write_kernel(kSum, "const uint only_for_words[BENCH_BYTES == 4 ? 1 : 0] = {0};");
  sandbox.write(
      "config.json",
      fmt::format(R"({{"workloads": [{{"primitive": "reduce", "size": 9, "type": ["u32", "u64"],
      "variants": {{"variant": "mine", "kernel": "sum.comp", {}}}}}]}})",
                  kOnePass));
  expect_refusal(sandbox.gpubench({"run", "config.json", "-o", "result.json"}), "sum.comp:6");
  EXPECT_FALSE(exists(sandbox.path("result.json")));
}

// lavapipe leaves endless loops by itself.
TEST_F(OwnKernel, OneThatReallyHangsEndsInAnErrorAndASavedResult) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs SwiftShader";
  sandbox.environment = swiftshader().environment();
  write_kernel("while (atomicOr(target, 0) == 0) {}");
  const Outcome outcome = sandbox.run(R"({"primitive": "reduce", "size": 9, "variants":
      [{"variant": "endless", "kernel": "sum.comp", "zero": "target", "groups": 1}]})",
                                      {"--timeout", "5"});
  EXPECT_EQ(outcome.code, 4) << outcome.err;
  EXPECT_THAT(reason(), HasSubstr("a kernel hung"));
}

}  // namespace
}  // namespace gpubench
