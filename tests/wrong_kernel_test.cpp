// Users' kernels with each kind of fault that random inputs and a single run would miss, and right
// ones on data that invites a false alarm.
#include <fmt/format.h>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

// One thread solves the whole problem, so that each kernel is a line or two.
class SerialKernel : public testing::Test {
 protected:
  void write(std::string_view primitive, std::string_view keys, std::string_view body) const {
    sandbox.write("k.comp", fmt::format(R"(#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#ifndef BENCH_TYPE
#define BENCH_TYPE uint
#endif
#define T BENCH_TYPE
layout(local_size_x = 1) in;
layout(binding = 0) buffer Source {{ T source[]; }};
layout(binding = 1) buffer Target {{ T target[]; }};
{}
void main() {{ {} }})",
                                        primitive == "append" ? kAppendNumbers : kNumbers, body));
    sandbox.write("config.json", fmt::format(R"({{
        "measure": {{"budget_ms": 0, "evict_bytes": "64Ki"}},
        "workloads": [{{"primitive": "{}", {}, "variants":
                       {{"variant": "mine", "kernel": "k.comp", "groups": 1}}}}]}})",
                                             primitive, keys));
  }

  [[nodiscard]] int run() const {
    return sandbox.gpubench({"run", "config.json", "-o", "result.json"}).code;
  }
  [[nodiscard]] std::string reason() const { return sandbox.cases().at(0).value("reason", ""); }

  Sandbox sandbox;

 private:
  static constexpr std::string_view kNumbers =
      "layout(push_constant) uniform Numbers { uint size, groups, run; };";
  static constexpr std::string_view kAppendNumbers =
      "layout(push_constant) uniform Numbers { uint size, groups, run, capacity, keep_below; };\n"
      "layout(binding = 2) buffer Total { uint total; };";
};

// The kernel is right with `right` in place of its @, and wrong with `wrong`.
struct HiddenFault {
  std::string name;
  std::string primitive;
  std::string keys;
  std::string body;
  std::string right;
  std::string wrong;
  std::string reason;
};

HiddenFault reduction(std::string name, std::string_view type, std::string_view op,
                      std::string_view start, std::string_view step, std::string right,
                      std::string wrong, std::string reason = "target[0]") {
  return {std::move(name),
          "reduce",
          fmt::format(R"("size": 24, "type": "{}", "op": "{}")", type, op),
          fmt::format("T t = {}; for (uint i = 0; i < size; ++i) {{ const T v = source[i]; t = {}; "
                      "}} target[0] = t;",
                      start, step),
          std::move(right),
          std::move(wrong),
          std::move(reason)};
}

std::vector<HiddenFault> hidden_faults() {
  const std::string infinity = "uintBitsToFloat(0x7F800000u)";
  return {
      reduction("ZeroAsTheIdentityOfMax", "i32", "max", "@", "max(t, v)", "source[0]", "0"),
      reduction("ZeroAsTheIdentityOfMin", "f32", "min", "@", "min(t, v)", "source[0]", "0"),
      reduction("AFiniteIdentity", "f32", "min", "@", "min(t, v)", infinity, "3.4028235e38"),
      reduction("FloatsComparedAsBits", "f32", "max", "source[0]", "@ ? v : t", "v > t",
                "floatBitsToInt(v) > floatBitsToInt(t)"),
      reduction("OnlyTheHighWordCompared", "u64", "max", "source[0]", "@ ? v : t", "v > t",
                "v >> 32 > t >> 32"),
      reduction("UnsignedComparedAsSigned", "u32", "min", "source[0]", "@ ? v : t", "v < t",
                "int(v) < int(t)"),
      reduction("TheLastBitOfTheMantissaLost", "f32", "add", "0", "t + @", "v",
                "uintBitsToFloat(floatBitsToUint(v) & ~1u)"),
      reduction("DoublesNarrowed", "f64", "add", "0", "t + @", "v", "double(float(v))"),
      reduction("ZeroFactorsSkipped", "f32", "mul", "1", "t * @", "v", "(v == 0 ? 1 : v)"),
      reduction("OneReadPastTheEnd", "u32", "max", "0", "max(t, max(v, source[@]))", "i", "i + 1"),
      reduction("WrongOnceInFiftyRuns", "u32", "add", "@", "t + v", "0", "uint(run % 50 == 49)",
                "intermittent: after 49 right runs"),
      reduction("WrongOnTheFirstRunOnly", "u32", "add", "@", "t + v", "0", "uint(run == 0)",
                "intermittent: right on a later run"),
      reduction("NothingWrittenOnOneRun", "u32", "add", "0; if (@) return", "t + v", "false",
                "run == 9", "nothing written"),
      // The right kernel rounds differently on each run, which the device's check must allow.
      reduction("FloatsOutOfBoundsOnOneRun", "f32", "add", "@", "t + source[(i + run) % size]", "0",
                "float(run == 30)", "intermittent"),
      {"TheThresholdItselfKept", "append", R"("size": 500)",
       "total = 0; for (uint i = 0; i < size; ++i) if (source[i] >> 1 @ keep_below) "
       "target[total++] = source[i];",
       "<", "<=", "both sides of the threshold"},
      {"SlotsNotAdjacent", "append", R"("size": 500, "per_item": 2)",
       "uint n = 0; for (uint i = 0; i < size; ++i) n += uint(source[i] >> 1 < keep_below); "
       "uint k = 0; for (uint i = 0; i < size; ++i) if (source[i] >> 1 < keep_below) { "
       "for (uint copy = 0; copy < 2; ++copy) target[@] = source[i]; ++k; } total = 2 * n;",
       "2 * k + copy", "k + copy * n", "must be adjacent"},
  };
}

class Hidden : public SerialKernel, public testing::WithParamInterface<HiddenFault> {
 protected:
  [[nodiscard]] int run_with(const std::string& text) const {
    std::string body = GetParam().body;
    write(GetParam().primitive, GetParam().keys, body.replace(body.find('@'), 1, text));
    return run();
  }
};

TEST_P(Hidden, FaultGetsNoTimeAndItsFixDoes) {
  EXPECT_EQ(run_with(GetParam().right), 0) << reason();
  EXPECT_EQ(run_with(GetParam().wrong), 3);
  EXPECT_THAT(reason(), HasSubstr(GetParam().reason));
  EXPECT_FALSE(sandbox.cases().at(0).contains("median_ns"));
}

INSTANTIATE_TEST_SUITE_P(Run, Hidden, testing::ValuesIn(hidden_faults()),
                         [](const auto& test) { return test.param.name; });

TEST_F(SerialKernel, TheTimedRunsThemselvesAreChecked) {
  write("reduce", R"("size": 1)", "target[0] = source[0] + uint(run >= 4);");
  EXPECT_EQ(
      sandbox.gpubench({"run", "config.json", "--set", "checked_runs=0", "-o", "result.json"}).code,
      3);
  EXPECT_THAT(reason(), HasSubstr("intermittent"));
}

TEST_F(SerialKernel, VerifyKeepsTheConfigsOwnSize) {
  write("reduce", R"("size": 777)",
        "T t = T(size == 777); for (uint i = 0; i < size; ++i) t += source[i]; target[0] = t;");
  const Outcome outcome = sandbox.gpubench({"verify", "config.json", "--filter", "size=...?$"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, HasSubstr("size=777"));
}

TEST_F(SerialKernel, OneWhoseLoopsTheDriverCutsIsNeverCalledWrong) {
  write("reduce", R"("size": 70000)",
        "T t = 0; for (uint i = 0; i < size; ++i) t += source[i]; target[0] = t;");
  const int code = run();
  EXPECT_NE(code, 3) << reason();
  // Only some versions of lavapipe cut loops.
  EXPECT_THAT(reason(), HasSubstr(code == 0 ? "" : "this driver ends a thread's loops"));
}

TEST(OwnLimits, NoTrialGivesAKernelAnotherSize) {
  const Sandbox sandbox;
  // On any other size it would divide by zero in its formula.
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer Source { uint source[]; };
      layout(binding = 1) buffer Target { uint target; };
      void main() { atomicAdd(target, source[gl_GlobalInvocationID.x]); })");
  const Outcome outcome = sandbox.run(
      R"-({"primitive": "reduce", "size": "2^20", "variants": {"variant": "mine",
           "kernel": "k.comp", "zero": "target", "groups": "2^14 / floor(size / 2^20)"}})-",
      {"--set", "max_run_ms=600000", "--set", "checked_runs=0"});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

class OwnValues : public testing::Test {
 protected:
  [[nodiscard]] Outcome run(std::string_view primitive, std::string_view keys,
                            std::string_view values) const {
    sandbox.write("v.txt", values);
    return sandbox.run(fmt::format(R"({{"primitive": "{}", "values": {{"file": "v.txt"}}, {}}})",
                                   primitive, keys));
  }

  Sandbox sandbox;
};

TEST_F(OwnValues, ThatOverflowCannotBeJudged) {
  std::string counts;
  for (int index = 0; index < 2000; ++index) counts += fmt::format("{}\n", index % 97);
  for (const auto& [op, values] : {std::pair{"mul", "1e30\n1e30\n" + counts},
                                   {"mul", "1e-30\n1e-30\n1e30\n1e30\n"},
                                   {"add", "3e38\n3e38\n-3e38\n"}}) {
    EXPECT_EQ(run("scan", fmt::format(R"("type": "f32", "op": "{}")", op), values).code, 4);
    for (const Json& each : sandbox.cases())
      EXPECT_THAT(each.value("reason", ""), HasSubstr("the data cannot be judged"));
  }
}

TEST_F(OwnValues, MayBeInfiniteForMinAndMaxOnly) {
  const std::string values = "-Infinity\n1.5\ninf\n-2\n";
  const Outcome outcome = run("scan", R"("type": ["f32", "f64"], "op": ["min", "max"])", values);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(sandbox.cases().at(0).at("items"), 4);
  expect_refusal(run("scan", R"("type": "f32")", values), "a finite 32-bit number");
  expect_refusal(run("scan", R"("type": "f32", "op": "min")", "1\nnan\n"), "line 2");
  expect_refusal(run("scan", R"("type": "f32", "op": "min")", "1\n1e39\n"), "line 2");
}

TEST_F(OwnValues, OfAnAppendShowTheShareThatIsReallyKept) {
  const Outcome outcome =
      run("append", R"("keep": 0.1, "variants": "tiled")", "1\n2\n3\n4000000000\n");
  EXPECT_THAT(outcome.out, HasSubstr("4 inputs, 75% kept"));
}

}  // namespace
}  // namespace gpubench
