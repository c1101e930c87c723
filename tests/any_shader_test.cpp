// Shaders as they are, on the built-in primitives: docs/any-shader.md.
#include <cstring>

#include <fmt/format.h>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

class AnyShader : public testing::Test {
 protected:
  // Sums scaled elements, with its resources where no contract has them.
  static constexpr std::string_view kSum = R"(#version 460
      layout(local_size_x = 64) in;
      layout(set = 2, binding = 5) readonly buffer Input { uint b_input[]; };
      layout(set = 0, binding = 3) buffer Output { uint total; } b_output;
      layout(set = 0, binding = 0) uniform Constants { uint e_size; float e_scale; uint spare; };
      layout(set = 1, binding = 1) buffer Unused { uint unused[]; };
      void main() {
        const uint i = gl_GlobalInvocationID.x;
        if (i < e_size) atomicAdd(b_output.total, b_input[i] * uint(2 * e_scale));
      })";
  static constexpr std::string_view kBound = R"("bind": {"b_input": "source", "Output": "target"})";

  [[nodiscard]] Outcome run_sum(std::string_view keys, std::string_view kernel = "k.comp") const {
    return sandbox.run(fmt::format(
        R"-({{"primitive": "reduce", "size": 1000, "variants": {{"variant": "theirs", "kernel": "{}",
             "zero": "target", "groups": "ceil(size / 64)", {}}}}})-",
        kernel, keys));
  }

  void compile(const Arguments& options) const {
    Arguments command{GLSLC, "k.comp", "-o", "k.spv"};
    command.insert(command.end(), options.begin(), options.end());
    ASSERT_EQ(sandbox.shell(command).code, 0);
  }

  // Changes the first operand of the module's first instruction with this opcode.
  void patch(uint32_t opcode, uint32_t operand) const {
    std::string bytes = sandbox.read("k.spv");
    const auto words = view_as<uint32_t>(std::as_writable_bytes(std::span(bytes)));
    size_t at = 5;
    while ((words[at] & 0xFFFF) != opcode) at += words[at] >> 16;
    words[at + 1] = operand;
    sandbox.write("k.spv", bytes);
  }

  [[nodiscard]] std::string reason() const { return sandbox.cases().at(0).value("reason", ""); }

  Sandbox sandbox;
};

TEST_F(AnyShader, ResourcesAndUniformsGoByTheirNames) {
  sandbox.write("k.comp", kSum);
  const Outcome outcome = run_sum(
      fmt::format(R"({}, "uniforms": {{"e_size": "size", "e_scale": 0.5, "e_typo": 1}})", kBound));
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("uniforms.e_typo matches nothing"));
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "-o", "again.json"}).code, 0);
  EXPECT_EQ(
      run_sum(fmt::format(R"({}, "uniforms": {{"e_size": "size", "e_scale": 1}})", kBound)).code,
      3);
}

TEST_F(AnyShader, WhatIsMissingIsNamed) {
  sandbox.write("k.comp", kSum);
  expect_refusal(
      run_sum(std::string(kBound)),
      "a uniform buffer, `Constants`, at set 0, binding 0, has no values for `e_size`, `e_scale`;");
  const std::string uniforms = R"("uniforms": {"e_size": "size", "e_scale": 0.5})";
  const Outcome unbound = run_sum(uniforms);
  expect_refusal(unbound, "a storage buffer, `b_output`, at set 0, binding 3, is not bound");
  EXPECT_THAT(unbound.err,
              AllOf(HasSubstr("`Input`, at set 2, binding 5"), HasSubstr("the buffer `source`")));
  expect_refusal(run_sum(uniforms + R"(, "bind": {"b_input": "sauce"})"),
                 R"(bind.b_input: found "sauce")");
  expect_refusal(
      run_sum(fmt::format(R"({}, "uniforms": {{"e_size": -1, "e_scale": 0.5}})", kBound)),
      "the value -1, which does not fit its u32");
  expect_refusal(
      run_sum(fmt::format(R"({}, "uniforms": {{"e_size": [1, 2], "e_scale": 0.5}})", kBound)),
      "gives `e_size` 2 values, and the shader has 1");
}

TEST_F(AnyShader, StrippedSpirvOfAnyVersionGoesByPlaces) {
  sandbox.write("k.comp", kSum);
  const std::string bind = R"("bind": {"2.5": "source", "0.3": "target"})";
  for (const std::string version : {"1.0", "1.3"}) {
    compile({"-O", "--target-env=vulkan" + version});
    expect_refusal(run_sum(bind, "k.spv"), R"(list its 3 in order, as "uniforms": {"0.0": [...]})");
    const Outcome outcome = run_sum(bind + R"(, "uniforms": {"0.0": ["size", 0.5]})", "k.spv");
    EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  }
}

TEST_F(AnyShader, ANewSourceLanguageRunsAndANewCapabilityIsSkipped) {
  constexpr uint32_t kOpSource = 3;
  constexpr uint32_t kOpCapability = 17;
  sandbox.write("k.comp", kSum);
  const std::string keys = fmt::format(R"({}, "uniforms": {{"Constants": ["size", 0.5]}})", kBound);
  compile({});
  patch(kOpSource, 99);
  EXPECT_EQ(run_sum(keys, "k.spv").code, 0);
  patch(kOpCapability, 4472);
  EXPECT_EQ(run_sum(keys, "k.spv").code, 4);
  EXPECT_THAT(reason(), HasSubstr("needs RayQueryKHR"));
  patch(kOpCapability, 99'999);
  EXPECT_EQ(run_sum(keys, "k.spv").code, 4);
  EXPECT_THAT(reason(), HasSubstr("needs capability 99999"));
}

TEST_F(AnyShader, EveryKindOfMemberGetsItsValue) {
  sandbox.write("k.comp", R"(#version 460
      #extension GL_EXT_buffer_reference : require
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(local_size_x = 64) in;
      layout(constant_id = 1) const float HALF = 0;
      layout(constant_id = 2) const int MINUS = 0;
      layout(constant_id = 3) const bool YES = false;
      layout(buffer_reference) buffer Words { uint at[]; };
      struct Light { vec3 colour; int16_t steps; };
      layout(binding = 4) uniform Scene { layout(row_major) mat2x3 turn; float weights[3]; Light light; };
      layout(binding = 5) buffer Pair { uint word; } pairs[2];
      layout(push_constant) uniform Push { Words words; double big; uint size; uint frame; };
      void main() {
        const bool is_right = turn == mat2x3(1, 2, 3, 4, 5, 6) && weights[2] == 9 && light.colour.b == 0.25 &&
            light.steps == -3s && big == 1e100lf && HALF == 0.5 && MINUS == -2 && YES;
        const uint i = gl_GlobalInvocationID.x;
        if (i == 0 && pairs[0].word++ != frame) atomicAdd(pairs[1].word, 1);
        if (is_right && i < size) atomicAdd(pairs[1].word, words.at[i]);
      })");
  const Outcome outcome =
      run_sum(R"("scratch": {"frames": 4}, "bind": {"pairs": ["frames", "target"]},
      "constants": {"1": 0.5, "2": -2, "3": true},
      "uniforms": {"turn": [[1, 2, 3], [4, 5, 6]], "weights": [7, 8, 9], "light.colour": [0, 0, "1 / 4"],
                   "steps": -3, "words": "source", "big": 1e100, "frame": "run"})");
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

TEST_F(AnyShader, TheNoteAboutCutLoopsNeedsALoop) {
  for (const std::string loop : {"", "for (uint k = 0; k < e_size / 9000; ++k)"}) {
    std::string source(kSum);
    sandbox.write("k.comp", source.insert(source.find("if (i <"), loop));
    compile({});
    const Outcome outcome = sandbox.run(fmt::format(
        R"({{"primitive": "reduce", "size": 9000, "variants": {{"variant": "theirs", "kernel": "k.spv",
             "groups": 1, {}, "uniforms": {{"e_size": "size", "e_scale": 0.5}}}}}})",
        kBound));
    EXPECT_EQ(outcome.code, 3);
    EXPECT_EQ(sandbox.cases().at(0).at("warnings").size(), loop.empty() ? 0U : 1U);
  }
}

class Limits : public testing::Test {
 protected:
  // The running minimum from the end, of whole tiles of 64 and with no test of the size.
  Limits() {
    sandbox.write("k.comp", R"(#version 460
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer Source { BENCH_TYPE source[]; };
        layout(binding = 1) buffer Target { BENCH_TYPE target[]; };
        layout(push_constant) uniform Numbers { uint size; };
        void main() {
          const int last = int((size + TILE - 1) / TILE * TILE) - 1;
          BENCH_TYPE least;
          for (int i = last; i >= 0; --i) {
            least = i == last ? source[i] : min(least, source[i]);
            target[i] = BITS < 32 ? BENCH_TYPE(uint(least) & (1u << BITS) - 1) : least;
          }
        })");
  }

  [[nodiscard]] int code_of(const std::string& command, std::string_view workload,
                            std::string_view keys,
                            std::string_view defines = R"("TILE": 64, "BITS": 32)") const {
    sandbox.write("c.json", fmt::format(R"({{"measure": {{"budget_ms": 0, "checked_runs": 2}},
        "workloads": {{"primitive": "scan", "direction": "backward", "op": "min", {}, "variants": [
          "multi-level", {{"variant": "tiles", "kernel": "k.comp", "groups": 1, "defines": {{{}}}, {}}}]}}}})",
                                        workload, defines, keys));
    return sandbox
        .gpubench(
            {command, "c.json", "--filter", command == "run" ? "." : "tiles", "-o", "result.json"})
        .code;
  }

  Sandbox sandbox;
};

TEST_F(Limits, PaddingHoldsTheIdentityAndEndsWhereItSays) {
  const std::string sizes =
      R"("size": 100, "type": ["u32", "f32", "f64"], "in_place": [false, true])";
  EXPECT_EQ(code_of("run", sizes, R"("padding": "TILE")"), 0);
  EXPECT_EQ(code_of("run", R"("size": 100)", R"("label": "unpadded")"), 3);
  EXPECT_EQ(code_of("run", R"("size": 70)", R"("padding": 32)"), 3);
  EXPECT_THAT(sandbox.cases().at(1).value("reason", ""), HasSubstr("target: written past the end"));
  EXPECT_EQ(code_of("run", R"("size": 100)", R"("padding": 4096)", R"("TILE": 4096, "BITS": 32)"),
            0);
}

// A size this large is first tried at a fraction, which needs room for its padding too.
TEST_F(Limits, ATrialRunIsPaddedToo) {
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer Source { uint source[]; };
      layout(binding = 1) buffer Target { uint target[]; };
      void main() { target[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x]; })");
  sandbox.write("c.json",
                R"-({"workloads": {"primitive": "scan", "size": 9, "variants": {"variant": "copy",
      "kernel": "k.comp", "padding": 65536, "groups": "1024 * ceil(size / 65536)"}}})-");
  EXPECT_EQ(
      sandbox.gpubench({"verify", "c.json", "--filter", kLargestSizes, "--exclude", "withhold"})
          .code,
      3);
}

TEST_F(Limits, OtherSizesAreSkippedAndVerifyStaysWithinThem) {
  const std::string limits = R"("size_multiple": "TILE", "largest_size": 4096)";
  ASSERT_EQ(code_of("verify", R"("size": 128)", limits), 0);
  int passed = 0;
  std::set<std::string> reasons;
  for (const Json& each : sandbox.cases()) {
    const int size = each.at("params").at("size");
    EXPECT_EQ(each.at("status") == "ok", size % 64 == 0 && size <= 4096) << size;
    passed += static_cast<int>(each.at("status") == "ok");
    reasons.insert(each.value("reason", ""));
  }
  EXPECT_GE(passed, 5);
  EXPECT_THAT(reasons, testing::IsSupersetOf({"it handles only multiples of 64",
                                              "it handles only sizes up to 4,096"}));
}

TEST_F(Limits, EveryInputStaysWithinTheValueRange) {
  const std::string limits = R"("padding": 64, "largest_size": 300)";
  const std::string bits = R"("TILE": 64, "BITS": 10)";
  EXPECT_EQ(code_of("verify", R"("size": 200, "value_range": [3, 1023])", limits, bits), 0);
  EXPECT_EQ(code_of("run", R"("size": 200, "value_range": [3, 1024])", limits, bits), 3);
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "--dry-run"}).code, 0);
  expect_refusal(sandbox.run(R"({"primitive": "scan", "size": 9, "value_range": [-1, 5]})"),
                 "u32 holds");
  expect_refusal(sandbox.run(R"({"primitive": "scan", "size": 9, "value_range": [5, 1]})"),
                 "the least and");
}

}  // namespace
}  // namespace gpubench
