// `run`, `devices` and `list`, through the real binary.
#include "harness/results.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::string_view kSmallScan = R"({"name": "prefix", "primitive": "scan", "size": 5000})";

void expect_fits_terminal(const std::string& text) {
  for (const std::string_view line : split(text, '\n')) EXPECT_LE(line.size(), 100U) << line;
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Run, TheQuickConfigCoversEveryVariant) {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.gpubench(
      {"run", kSourceDir / "configs/quick.json", "--set", "checked_runs=2", "-o", "result.json"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  expect_fits_terminal(outcome.out);
  EXPECT_THAT(outcome.out, HasSubstr("software, not a GPU"));

  std::set<std::pair<Json, Json>> ran;
  for (const Json& each : sandbox.cases()) {
    EXPECT_EQ(each.at("status"), "ok") << each;
    ran.emplace(each.at("primitive"), each.at("variant"));
  }
  const Json listed = Json::parse(sandbox.gpubench({"list", "--json"}).out);
  for (const Json& primitive : listed.at("primitives")) {
    for (const Json& variant : primitive.at("variants")) {
      EXPECT_TRUE(ran.contains({primitive.at("name"), variant.at("name")})) << variant.at("name");
    }
  }
}

TEST(Run, VerifiesEveryPairOfTheReferenceLayout) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.gpubench({"run", kSourceDir / "configs/reference.json", "--filter", "^instances",
                        "--exclude", "broadcast", "--set", "checked_runs=0", "-o", "result.json"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  ASSERT_EQ(sandbox.cases().size(), 2U);
  for (const Json& each : sandbox.cases()) {
    EXPECT_EQ(each.at("status"), "ok");
    EXPECT_EQ(each.at("items"), 24'293'750);
  }
}

TEST(Run, RoundingInALongFloatProductIsNotTakenForAFault) {
  const Outcome outcome = Sandbox().run(R"({"primitive": "reduce", "size": "2^24", "type": "f32",
                                            "op": "mul", "variants": "single-pass"})");
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

TEST(Run, TheResultHoldsWhatScriptsRelyOn) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.run(kSmallScan, {"--set", "per_pass=true", "--dump-spirv", "spirv"}).code, 0);
  const Json result = sandbox.read_json("result.json");
  EXPECT_EQ(result.at("format_version"), 1);
  EXPECT_EQ(result.at("complete"), true);
  EXPECT_EQ(result.at("device").at("type"), "cpu");
  EXPECT_EQ(result.at("config").at("measure").at("cache"), "cold");
  EXPECT_GT(result.at("empty_dispatch_ns"), 0);

  const Json& first = result.at("cases").at(0);
  EXPECT_EQ(first.at("id"), "prefix/multi-level/size=5000");
  EXPECT_EQ(first.at("params").at("size"), 5000);
  EXPECT_EQ(first.at("params").at("op"), "add");
  EXPECT_EQ(first.at("params").at("group_size"), 512);
  EXPECT_EQ(first.at("bytes"), 40'000);
  EXPECT_GT(first.at("ceiling_ns"), 0);
  auto samples = first.at("samples_ns").get<std::vector<double>>();
  std::ranges::sort(samples);
  ASSERT_EQ(samples.size() % 2, 1U);
  EXPECT_EQ(first.at("median_ns"), samples[samples.size() / 2]);
  EXPECT_LE(first.at("interval_low_ns"), first.at("median_ns"));
  ASSERT_EQ(first.at("passes").size(), 3U);
  const Json& pass = first.at("passes").at(0);
  EXPECT_GT(pass.at("median_ns"), 0);
  EXPECT_THAT(
      sandbox.read("spirv/multi_level-" + pass.at("fingerprint").get<std::string>() + ".spv"),
      testing::StartsWith("\x03\x02\x23\x07"));
}

TEST(Run, TheConfigInAResultRunsTheSameCases) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox
                .run(R"({"primitive": "expand", "ordered": [false, true], "group_size": 32,
                            "layout": {"counts": [1, 2], "rounds": [1, 9]}})")
                .code,
            0);
  sandbox.write("again.json", sandbox.read_json("result.json").at("config").dump());
  std::string ids;
  for (const Json& each : sandbox.cases()) ids += each.at("id").get<std::string>() + "\n";
  EXPECT_EQ(sandbox.gpubench({"run", "again.json", "--dry-run"}).out, ids);
}

TEST(Run, TheValidationLayerIsReallyLoaded) {
  Sandbox sandbox;
  sandbox.environment["VK_LOADER_DEBUG"] = "layer";
  EXPECT_THAT(sandbox.gpubench({"devices"}).err,
              testing::ContainsRegex("Insert instance layer.*VK_LAYER_KHRONOS_validation"));
}

TEST(Run, WithoutOutputEachRunGetsAFileOfItsOwn) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.run(kSmallScan).code, 0);
  for (int run = 0; run < 3; ++run) {
    EXPECT_THAT(sandbox.gpubench({"run", "config.json", "--filter", "single"}).err,
                HasSubstr("saved results/"));
  }
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(sandbox.path("results"))), 3);
}

TEST(Run, DashWritesTheResultInPlaceOfTheTable) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.run(kSmallScan).code, 0);
  EXPECT_EQ(Json::parse(sandbox.gpubench({"run", "config.json", "-o", "-"}).out).at("cases").size(),
            3U);
}

TEST(Run, ACaseThatTheDeviceCannotRunIsSkippedByName) {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.run(
      R"({"primitive": "reduce", "size": 99, "type": "f64", "variants": "naive-atomic"})");
  EXPECT_EQ(outcome.code, 4) << "every case was skipped";
  const Json result = sandbox.cases().at(0);
  EXPECT_EQ(result.at("reason"), "the device lacks shaderBufferFloat64AtomicAdd");
  EXPECT_FALSE(result.contains("median_ns"));
}

TEST(Run, AnOverlongCaseIsFoundByATrialAndSkipped) {
  const Sandbox sandbox;
  const std::string workload =
      R"({"primitive": "scan", "size": "2^21", "variants": "multi-level"})";
  EXPECT_EQ(sandbox.run(workload, {"--set", "max_run_ms=0.5"}).code, 4);
  EXPECT_THAT(sandbox.cases().at(0).at("reason").get<std::string>(),
              AllOf(HasSubstr("by a trial"), HasSubstr("max_run_ms")));
  EXPECT_EQ(sandbox.run(workload, {"--set", "max_run_ms=600000"}).code, 0);
}

TEST(Run, AFinishOnTheHostIsShownApartAndCounted) {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.run(
      R"({"primitive": "reduce", "size": 5000, "variants": {"variant": "tree", "finish": "host"}})");
  EXPECT_THAT(outcome.out, HasSubstr("on the host"));
  const Json result = sandbox.cases().at(0);
  EXPECT_GT(result.at("host_ns"), 0);
  EXPECT_GT(result.at("median_ns"), result.at("host_ns"));
}

TEST(Run, ATimeWellUnderItsCeilingIsSuspect) {
  Sandbox sandbox;
  sandbox.plant(
      "measure/stream.comp", "  uint digest = 0;",
      "uint digest = 0; for (uint i = 0; i < 60000 * WRITES; ++i) digest = digest * digest + i;");
  EXPECT_THAT(sandbox.run(R"({"primitive": "scan", "size": 1e5, "variants": "single-pass"})").out,
              HasSubstr("suspect"));
}

TEST(Devices, AreChosenByIndexNameTypeOrUuid) {
  const Sandbox sandbox;
  const Json device = Json::parse(sandbox.gpubench({"devices", "--json"}).out).at(0);
  const std::string workload = R"({"primitive": "reduce", "size": 1, "variants": "tree"})";
  for (const std::string& query : Arguments{"0", "LLVMpipe", "cpu", "all", device.at("uuid")}) {
    EXPECT_EQ(sandbox.run(workload, {"--device", query}).code, 0) << query;
  }
  const Outcome none = sandbox.run(workload, {"--device", "discrete"});
  EXPECT_EQ(none.code, 4);
  EXPECT_THAT(none.err, HasSubstr("0: llvmpipe"));
  expect_refusal(sandbox.run(workload, {"--queue-family", "9"}), "compute and timestamps: 0");
}

TEST(Devices, AllGivesAResultForEachAndAnAmbiguousChoiceIsRefused) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs a second driver";
  Sandbox sandbox;
  sandbox.environment["VK_DRIVER_FILES"] += ":" + swiftshader().icd;
  expect_refusal(sandbox.run(kSmallScan, {"--device", "cpu"}), "SwiftShader");
  ASSERT_EQ(sandbox.run(kSmallScan, {"--device", "all"}).code, 0);
  const Json first = sandbox.read_json("result-0.json");
  const Json second = sandbox.read_json("result-1.json");
  EXPECT_NE(first.at("device").at("name"), second.at("device").at("name"));
  for (const char* key : {"id", "input_fingerprint"}) {
    EXPECT_EQ(first.at("cases").at(0).at(key), second.at("cases").at(0).at(key));
  }
}

TEST_F(WithoutVulkan, OnlyCommandsThatNeedADeviceFail) {
  const Outcome list = sandbox.gpubench({"list"});
  EXPECT_THAT(list.out, HasSubstr("single-pass (tuned)"));
  expect_fits_terminal(list.out);
  EXPECT_EQ(sandbox.run(kSmallScan, {"--dry-run"}).code, 0);
  const Outcome run = sandbox.run(kSmallScan);
  EXPECT_EQ(run.code, 4);
  EXPECT_THAT(run.err, HasSubstr("libvulkan1"));
}

}  // namespace
}  // namespace gpubench
