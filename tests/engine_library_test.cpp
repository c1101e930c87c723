// The engine library, and the workload keys that time its ways of running.
#include <fmt/format.h>
#include <re2/re2.h>

#include "harness/property.hpp"
#include "harness/sandbox.hpp"
#include "ops/device_classes.hpp"

namespace gpubench {
namespace {

// Runs some of the tests in tests/engine.
void expect_engine_tests_pass(const Sandbox& sandbox, const std::string& filter) {
  const Outcome outcome = sandbox.shell({BINARY_DIR "/engine_tests", "--gtest_filter=" + filter});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("[       OK ]"));
}

class EngineLibrary : public OnEachDriver {};

TEST_P(EngineLibrary, WorksThroughItsHeader) {
  expect_engine_tests_pass(Sandbox(GetParam()), "Engine.*");
}

INSTANTIATE_TEST_SUITE_P(Drivers, EngineLibrary, testing::Values(lavapipe(), swiftshader()),
                         driver_name);

TEST(EngineLibraryWithoutLayers, ReplaysForEverAndRecordsWithoutAllocating) {
  Sandbox sandbox;
  sandbox.environment.erase("VK_INSTANCE_LAYERS");
  expect_engine_tests_pass(sandbox, "Replays.*:Bare.*");
}

TEST(Package, TheExampleBuildsAwayFromTheCheckoutAndIsRight) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.shell({"cmake", "--install", BINARY_DIR, "--prefix", "installed"}).code, 0);
  const Outcome built = sandbox.shell({"sh", "-ec", R"(
      mv installed moved
      cp -r moved/share/doc/gpubench/examples/cull .
      cmake -S cull -B built -DCMAKE_PREFIX_PATH="$PWD/moved" -DCMAKE_C_FLAGS="-Wall -Wextra -Wpedantic -Werror"
      cmake --build built
      export PKG_CONFIG_PATH=$(dirname $(find moved -name gpubench.pc))
      cc -std=c99 cull/*.c built/cull_gpubench/*.c -Ibuilt/cull_gpubench -o by-pkg-config \
        $(pkg-config --cflags --libs gpubench vulkan)
      rm -r moved
      readelf -d built/cull | grep NEEDED | grep -v 'libc\.\|libm\.\|ld-linux' > needed)"});
  ASSERT_EQ(built.code, 0) << built.out << built.err;
  EXPECT_THAT(sandbox.read("needed"), testing::MatchesRegex("[^\n]*libvulkan[^\n]*\n"));
  for (const std::string program : {"built/cull", "./by-pkg-config"}) {
    const Outcome outcome = sandbox.shell({program});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "300 of 300 frames are right\n");
  }
}

// NVIDIA's driver ignores the request, and a loop that stays may keep its tile out of registers.
TEST(Compile, LoopsThatAskForItAreUnrolled) {
  const Sandbox sandbox;
  sandbox.write("c.json", R"({"workloads": [{"primitive": "histogram", "size": "2^24", "bins": 256},
      {"primitive": "sort", "size": "2^12"}, {"primitive": "reduce-by-key", "layout": {"counts": [99]}}]})");
  const Outcome outcome = sandbox.gpubench({"compile", "c.json", "--for", "nvidia", "-o", "-"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  // OpLoopMerge, with its two labels and its control.
  const std::string loop = fmt::format(R"([^0-9]{},\s*[0-9]+,\s*[0-9]+,\s*)", 4 << 16 | 246);
  EXPECT_TRUE(RE2::PartialMatch(outcome.out, loop + "0,"));
  EXPECT_FALSE(RE2::PartialMatch(outcome.out, loop + "1,"));
}

TEST(Compile, TakesWhatTuneWroteAndRefusesWhatCannotShip) {
  Sandbox sandbox;
  const auto compile = [&](std::string_view workload, const Arguments& more = {}) {
    sandbox.write("c.json", fmt::format(R"({{"workloads": [{{"size": 3000, {}}}]}})", workload));
    Arguments arguments{"compile", "c.json", "-o", "k.c", "--for", "NVIDIA"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return sandbox.gpubench(arguments);
  };
  expect_refusal(compile(R"("primitive": "local-scan")"), "the library has no local-scan");
  expect_refusal(compile(R"("primitive": "scan", "variants": "multi-level")"), "\"single-pass\"");
  expect_refusal(compile(R"("primitive": "scan", "group_size": [64, 128])"), "one value for each");
  expect_refusal(compile(R"("primitive": "scan")", {"--name", "a;b"}), "a C variable");
  expect_refusal(compile(R"("primitive": "scan")", {"--for", "3dfx"}), "other");
  EXPECT_FALSE(exists(sandbox.path("k.c")));

  ASSERT_EQ(compile(R"("primitive": "scan", "variants": {"variant": "single-pass", "group_size": 64,
      "items_per_thread": 4, "subgroups": true, "shuffle_scans": true, "tickets": true})")
                .code,
            0);
  ASSERT_EQ(sandbox
                .gpubench({"tune", "c.json", "--set", "group_size=64,128", "--set", "budget_ms=0",
                           "-o", "tuned.json"})
                .code,
            0);
  sandbox.environment["VK_DRIVER_FILES"] = "none";
  ASSERT_EQ(sandbox.gpubench({"compile", "tuned.json", "--for", "nvidia", "-o", "k.c"}).code, 0);
  EXPECT_THAT(sandbox.read("k.c"), HasSubstr(R"({"items_per_thread", 4})"));
}

TEST(DeviceClasses, AllPlanAVaryingAppendOfAnyWidth) {
  Description op{{.operation = Operation::kAppend}};
  op.varying = true;
  op.allow({100'000, 0, 100'000});
  for (op.per_item = 1; op.per_item <= 40; ++op.per_item) {
    for (const DeviceInfo& device : device_classes(DeviceFamily::kOther))
      EXPECT_NO_THROW(plan_for_class(op, device, {}, 0)) << op.per_item;
  }
}

RC_GTEST_PROP(DeviceClasses, HoldTheKernelsOfAnyDeviceAtAnySize, ()) {
  const auto size = [](int bits) {
    return *rc::gen::resize(
        100, rc::gen::inRange<uint64_t>(0, uint64_t{2} << *rc::gen::inRange(0, bits)));
  };
  const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
  Description op{
      {.operation = static_cast<Operation>(*rc::gen::resize(100, rc::gen::inRange(0, 10))),
       .ordered = flag(),
       .count_on_device = flag()}};
  if (op.operation == Operation::kSort) {
    op.fold.type = *rc::gen::element(ElementType::kU32, ElementType::kF64);
    op.payload = *rc::gen::element(Payload::kNone, Payload::kU32, Payload::kU64);
    op.end_bit = *rc::gen::element(7U, 20U, 32U);
  }
  if (op.operation == Operation::kAppend) {
    op.per_item = *rc::gen::element(1U, 2U, 6U, 40U);
    op.varying = flag();
  }
  if (op.operation == Operation::kHistogram) op.bins = static_cast<uint32_t>(1 + size(23));
  op.allow({size(26), size(24), size(26)});
  Settings options;
  if (flag()) options.put("group_size", whole(512)).put("subgroup_size", whole(32));

  const uint32_t lanes = *rc::gen::element(4U, 8U, 32U, 64U);
  DeviceInfo device{.identity = {.type = *rc::gen::element(DeviceType::kDiscrete, DeviceType::kCpu),
                                 .vendor_id = *rc::gen::element(kNvidiaVendorId, 0x1002U),
                                 .subgroup_size = lanes},
                    .limits = {.group_size = *rc::gen::element(128U, 384U, 1024U, 1536U),
                               .groups_x = 65535,
                               .groups_y = 65535,
                               .shared_bytes = *rc::gen::element(16384U, 32768U, 49152U, 65536U),
                               .least_subgroup_size = flag() ? lanes : std::max(lanes / 2, 4U),
                               .most_subgroup_size = lanes,
                               .pinned_subgroups_per_group = 64,
                               .multiprocessors = 1 + size(7)}};
  if (flag()) device.features.insert(Feature::kSubgroups);
  if (flag()) device.features.insert(Feature::kInt64Atomics);
  if (flag()) device.features.insert(Feature::kReconvergence);
  device = within_class(device);

  std::set<uint64_t> keys;
  for (const Kernel& kernel : kernels_for_classes(op, device_classes(family_of(device)), options))
    keys.insert(kernel_key(kernel));
  op.most = {size(26), size(24), size(26)};
  for (const Pass& pass : plan_for_class(op, device, options, 0).passes)
    RC_ASSERT(keys.contains(kernel_key(pass.kernel)));
}

TEST(DeviceClasses, HoldTheKernelsOfAnExpansionFarSmallerThanUsual) {
  Description op{{.operation = Operation::kExpand}};
  op.allow({500'000, 0, 500'000});
  const std::vector<DeviceInfo> classes = device_classes(DeviceFamily::kOther);
  const std::vector<Kernel> kernels = kernels_for_classes(op, std::span(classes).first(1), {});
  op.most.count = 100'000;
  for (const Pass& pass : plan_for_class(op, classes.front(), {}, 0).passes)
    EXPECT_TRUE(std::ranges::binary_search(kernels, pass.kernel)) << pass.kernel.source;
}

TEST(InPlace, TenThousandScansWithTheFallbackForcedAreRight) {
  Sandbox sandbox;
  sandbox.environment.erase("VK_INSTANCE_LAYERS");
  const Outcome outcome = sandbox.run(
      R"({"primitive": "scan", "size": 2000, "in_place": true, "variants": {"variant": "single-pass",
          "group_size": 32, "items_per_thread": 4, "withhold_every": 2}})",
      {"--set", "checked_runs=10000", "--set", "cache=warm"});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

TEST(InPlace, AFallbackThatTrustsWhatItReadIsCaught) {
  Sandbox sandbox;
  sandbox.plant("include/gpubench/detail/look_back.glsl", "if (state != GB_SLOT_MISSING) total",
                "if (false) total");
  EXPECT_EQ(sandbox
                .run(R"({"primitive": "scan", "size": 30001, "in_place": true,
                            "variants": "single-pass", "withhold_every": 2})")
                .code,
            3);
}

TEST(Placement, AKernelThatIgnoresTheCountOnTheDeviceIsCaught) {
  Sandbox sandbox;
  // Right for the timed input, whose count is a quarter of the maximum.
  sandbox.plant("dispatch/sizes.glsl", "min(InWords(address).at[0], most)", "most / 4");
  EXPECT_EQ(
      sandbox
          .run(
              R"({"primitive": "reduce", "size": 3000, "count": "device", "variants": "single-pass"})")
          .code,
      3);
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""), HasSubstr("a smaller count"));
}

TEST(Placement, KeysThatContradictAreRefused) {
  const Sandbox sandbox;
  const auto run = [&](std::string_view keys) {
    return sandbox.run(fmt::format(R"({{"primitive": "scan", "size": 100, {}}})", keys));
  };
  expect_refusal(run(R"("max_size": 200)"), R"(needs "count": "device")");
  expect_refusal(run(R"("count": "device", "max_size": 99)"), "at least the 100 inputs");
  expect_refusal(run(R"("in_place": true, "target_offset": 1)"), "in place");
}

TEST(Placement, AUsersKernelGetsTheFlagsAndTheCount) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 64) in;
      layout(binding = 1) buffer Target { uint target[]; };
      layout(binding = 2) buffer Total { uint total; };
      layout(binding = 5) buffer Flags { uint flags[]; };
      layout(binding = 6) buffer Count { uint count; };
      void main() {
        const uint i = gl_GlobalInvocationID.x;
        if (i < count && flags[i] != 0) target[atomicAdd(total, 1)] = i;
      })");
  const Outcome outcome = sandbox.run(
      R"-({"primitive": "append", "size": 1000, "select": "flags", "emit": "indices", "count": "device",
           "variants": {"variant": "mine", "kernel": "k.comp", "zero": "total", "groups": "ceil(size / 64)"}})-");
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace gpubench
