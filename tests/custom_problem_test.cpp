// The primitive "custom": docs/any-shader.md.
#include <fmt/format.h>

#include "harness/sandbox.hpp"
#include "support/scalar.hpp"

namespace gpubench {
namespace {

std::string replaced(std::string text, std::string_view original, std::string_view other) {
  return text.replace(text.find(original), original.size(), other);
}

class Particles : public testing::Test {
 protected:
  // With FAULT 1 one particle moves too far, with 2 on one run only, and with 3 an input changes.
  Particles() {
    sandbox.write("k.comp", R"(#version 460
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer Positions { vec4 positions[]; };
        layout(binding = 1) buffer Velocities { vec4 velocities[]; };
        layout(push_constant) uniform Step { float dt; uint count; uint frame; };
        void main() {
          const uint i = gl_GlobalInvocationID.x;
          if (i >= count) return;
          positions[i] += velocities[i] * dt;
          if (i == 77 && (FAULT == 1 || (FAULT == 2 && frame == 9))) positions[i].z += 0.01;
          if (FAULT == 3) velocities[i].w = 5;
        })");
  }

  static std::string workload(
      int fault, std::string_view check = R"({"against": "plain", "tolerance": 1e-6})") {
    constexpr std::string_view kKeys =
        R"-("kernel": "k.comp", "groups": "ceil(count / 64)", "uniforms": {"frame": "run"})-";
    return fmt::format(
        R"({{"name": "step", "primitive": "custom", "numbers": {{"count": 300, "dt": 0.25}},
        "buffers": {{
          "positions": {{"type": "f32", "components": 4, "count": "count", "role": "inout"}},
          "velocities": {{"type": "f32", "components": 4, "count": "count", "fill": {{"min": -1, "max": 1}}}}}},
        "check": {0}, "variants": [{{"variant": "plain", "defines": {{"FAULT": 0}}, {1}}},
                                   {{"variant": "other", "defines": {{"FAULT": {2}}}, {1}}}]}})",
        check, kKeys, fault);
  }

  [[nodiscard]] std::string reason(size_t index = 1) const {
    return sandbox.cases().at(index).value("reason", "");
  }

  Sandbox sandbox;
};

TEST_F(Particles, AnUpdateInPlaceIsCheckedAndEveryExportMarksTheReference) {
  const Outcome outcome = sandbox.run(workload(0));
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  const Json cases = sandbox.cases();
  EXPECT_EQ(cases.at(0).at("checked"), false);
  EXPECT_FALSE(cases.at(1).contains("checked"));
  EXPECT_EQ(cases.at(1).at("id"), "step/other/FAULT=0,count=300,dt=0.25");
  EXPECT_EQ(cases.at(1).at("bytes"), 3 * 300 * 16);
  EXPECT_TRUE(cases.at(1).contains("ceiling_ns"));
  EXPECT_THAT(outcome.out, HasSubstr("2 ok (1 of them unchecked)"));
  for (const std::string format :
       {"google-benchmark", "github-action", "bencher", "csv", "junit", "markdown"})
    EXPECT_THAT(sandbox.gpubench({"export", "result.json", "--format", format}).out,
                HasSubstr("unchecked"))
        << format;
  EXPECT_THAT(sandbox.gpubench({"report", "result.json", "-o", "-"}).out,
              HasSubstr(R"("verdict":"unchecked)"));
}

TEST_F(Particles, AFaultIsLocated) {
  EXPECT_EQ(sandbox.run(workload(1)).code, 3);
  EXPECT_THAT(reason(),
              testing::ContainsRegex(R"(positions\[77\]\[2\]: expected .* 1 of 1,200 is wrong)"));
  EXPECT_EQ(sandbox.run(workload(2), {"--set", "checked_runs=20"}).code, 3);
  EXPECT_THAT(reason(), testing::StartsWith("intermittent"));
  EXPECT_EQ(sandbox.run(workload(1, R"({"against": "plain", "tolerance": 0.02})")).code, 0);
}

TEST_F(Particles, UncheckedKernelsStillMayNotTouchInputsOrGuardBands) {
  EXPECT_EQ(sandbox.run(workload(1, R"("none")")).code, 0);
  EXPECT_EQ(sandbox.cases().at(1).at("checked"), false);
  EXPECT_EQ(sandbox.run(workload(3, R"("none")")).code, 3);
  EXPECT_THAT(reason(), HasSubstr("velocities: an input, but the run changed it"));
  EXPECT_EQ(
      sandbox.run(replaced(workload(0, R"("none")"), R"("count": "count")", R"("count": 299)"))
          .code,
      3);
  EXPECT_THAT(reason(), HasSubstr("positions: written past the end"));
}

// At this size a wrong kernel is run once more, to see whether the driver has cut its loops.
TEST_F(Particles, AKernelThatChangesAnInputDoesNotSpoilTheNext) {
  const std::string spoiler_first =
      replaced(workload(0, R"("none")"), R"("FAULT": 0)", R"("FAULT": 3)");
  EXPECT_EQ(sandbox.run(spoiler_first, {"--set", "numbers.count=20000"}).code, 3);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "wrong");
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "ok") << reason();
}

TEST_F(Particles, TheReferenceRunsEvenWhenItIsFilteredOut) {
  EXPECT_EQ(sandbox.run(workload(1), {"--filter", "other"}).code, 3);
  EXPECT_EQ(sandbox.cases().size(), 1U);
  EXPECT_EQ(sandbox.gpubench({"verify", "result.json", "-o", "again.json"}).code, 3);
}

TEST_F(Particles, NothingIsJudgedByAReferenceThatIsWrong) {
  EXPECT_EQ(sandbox.run(workload(3, R"({"against": "other"})")).code, 3);
  EXPECT_THAT(reason(0), HasSubstr("checked against other, which is wrong: velocities"));
}

TEST_F(Particles, DumpedOutputsAreExpectedFilesAndAreNeverOverwritten) {
  ASSERT_EQ(sandbox.run(workload(0, R"("none")"), {"--dump-outputs", "out"}).code, 0);
  const std::string file = "out/step+plain+FAULT=0,count=300,dt=0.25/positions.npy";
  EXPECT_EQ(
      sandbox
          .shell({SYSTEM_PYTHON, "-c",
                  "import numpy, sys; a = numpy.load(sys.argv[1]); print(a.shape, a.dtype)", file})
          .out,
      "(300, 4) float32\n");
  const std::string check = fmt::format(R"({{"files": {{"positions": "{}"}}}})", file);
  EXPECT_EQ(sandbox.run(workload(1, check)).code, 3);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "ok");
  EXPECT_FALSE(sandbox.cases().at(0).contains("checked"));
  expect_refusal(sandbox.run(workload(0, check), {"--dump-outputs", "out"}), "also an input");
  expect_refusal(sandbox.run(workload(0, check), {"--set", "numbers.count=301"}),
                 "holds 1200 numbers; expected 1204");
}

TEST_F(Particles, TheGateAndTheSchemaTakeIt) {
  ASSERT_EQ(sandbox.run(workload(0)).code, 0);
  ASSERT_EQ(sandbox.gpubench({"run", "result.json", "-o", "again.json"}).code, 0);
  const Outcome gate =
      sandbox.gpubench({"compare", "result.json", "result.json", "--gate", "--format", "json"});
  EXPECT_THAT(gate.out, HasSubstr("step/other"));
  EXPECT_THAT(sandbox.gpubench({"compare", "result.json", "again.json"}).out,
              HasSubstr("over the 2 cases"));
  sandbox.write("schema.json", sandbox.gpubench({"list", "--schema"}).out);
  const Outcome valid =
      sandbox.shell({SYSTEM_PYTHON, "-c",
                     "import json, jsonschema; load = lambda name: json.load(open(name)); "
                     "[jsonschema.validate(each, load('schema.json')) for each in "
                     "(load('config.json'), load('result.json')['config'])]"});
  EXPECT_EQ(valid.code, 0) << valid.err;
}

TEST_F(Particles, MistakesInTheConfigAreNamed) {
  const auto refused = [&](std::string_view original, std::string_view other,
                           const std::string& message) {
    expect_refusal(sandbox.run(replaced(workload(0), original, other)), message);
  };
  refused(R"("check")", R"("chek")", R"(did you mean "check")");
  refused(R"("against": "plain")", R"("against": "plan")", R"(check.against: found "plan")");
  refused(R"("type": "f32")", R"("type": "f24")", "buffers.positions.type");
  refused(R"("count": "count")", R"("count": "2^31")", "buffers.positions.count");
  refused(R"("min": -1)", R"("min": [1, 2])", "one for each of 4 components");
  refused(R"("min": -1)", R"("min": 2)", "is over the greatest");
  refused(R"("role": "inout")", R"("role": "input")", "there is nothing to check");
  refused("0.25", R"("fast")", "numbers.dt");
  refused(R"("dt")", R"("step")", "has no values for `dt`");
  refused(R"("buffers")", R"("bufers")", R"(did you mean "buffers")");
  refused(R"("type": "f32")", R"("type": ["f32", "u8"])", "the same size as f32");
  refused(R"("type": "f32")", R"("type": ["f32", "u32"])", "2, as many as the list of types");
  refused(R"("kernel")", R"("constants": {"0": 1}, "bind": {"Positions": "position"}, "kernel")",
          R"(did you mean "positions")");
}

TEST_F(Particles, AReferenceThatChangesNothingIsNoAnswer) {
  EXPECT_EQ(sandbox.run(replaced(workload(0), "0.25", "0")).code, 3);
  EXPECT_THAT(reason(0), HasSubstr("nothing written"));
}

TEST_F(Particles, TheGateFailsACaseThatIsNoLongerChecked) {
  ASSERT_EQ(sandbox.run(workload(0)).code, 0);
  sandbox.write("checked.json", sandbox.read("result.json"));
  ASSERT_EQ(sandbox.run(workload(0, R"("none")")).code, 0);
  const Outcome gate = sandbox.gpubench({"compare", "checked.json", "result.json", "--gate"});
  EXPECT_EQ(gate.code, 1);
  EXPECT_THAT(gate.out, HasSubstr("was checked, and is now unchecked"));
}

TEST(CustomProblem, IntegersInAStructOfFloatsAreCheckedExactly) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x_id = 3) in;
      layout(constant_id = 4) const uint FLIP = 0;
      struct Item { vec2 at; uint flags; };
      layout(binding = 0) buffer Items { Item items[]; };
      void main() { items[gl_GlobalInvocationID.x].at += 1; items[gl_GlobalInvocationID.x].flags ^= FLIP; })");
  ASSERT_EQ(sandbox.gpubench({"init", "--from", "k.comp"}).code, 0);
  std::string config = replaced(sandbox.read("k.json"), "2^20", "128");
  EXPECT_THAT(config, HasSubstr(R"("type": ["f32","f32","u32","f32"])"));
  EXPECT_THAT(config, HasSubstr("ceil(size / constants.3)"));
  config = replaced(config, R"("4": 0)", R"("4": [0, 4])");
  sandbox.write("k.json",
                replaced(config, R"("none")", R"({"against": "mine", "tolerance": 1e-5})"));
  EXPECT_EQ(sandbox
                .gpubench({"run", "k.json", "--set", "budget_ms=0", "--dump-outputs", "out", "-o",
                           "result.json"})
                .code,
            3);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "ok");
  EXPECT_THAT(sandbox.cases().at(1).value("reason", ""),
              testing::ContainsRegex(R"(Items\[0\]\[2\]: expected [0-9]+, found [0-9]+;)"));

  const auto dumped =
      std::filesystem::directory_iterator(sandbox.path("out"))->path() / "Items.npy";
  sandbox.write("k.json",
                replaced(config, R"("none")", Json{{"files", {{"Items", dumped}}}}.dump()));
  EXPECT_THAT(sandbox.gpubench({"run", "k.json", "--set", "budget_ms=0"}).out,
              HasSubstr("1 ok, 1 wrong"));
}

TEST(CustomProblem, AnImageBetweenPassesIsNeitherCheckedNorCounted) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 1) in;
      layout(binding = 0, r32ui) uniform uimage2D from;
      layout(binding = 1, r32ui) uniform uimage2D to;
      void main() { imageStore(to, ivec2(gl_WorkGroupID), imageLoad(from, ivec2(gl_WorkGroupID))); })");
  const std::string workload = R"({"primitive": "custom", "check": {"against": "one"}, "images": {
      "a": {"format": "r32ui", "width": 3, "height": 2},
      "b": {"format": "r32ui", "width": 3, "height": 2, "role": "output"},
      "between": {"format": "r32ui", "width": 3, "height": 2, "role": "scratch"}},
      "variants": [{"variant": "one", "kernel": "k.comp", "groups": 3, "groups_y": 2},
        {"variant": "two", "kernel": "k.comp", "passes": [
          {"bind": {"to": "between"}, "groups": 3, "groups_y": 2},
          {"bind": {"from": "between"}, "groups": 3, "groups_y": 2}]}]})";
  const Outcome outcome = sandbox.run(workload);
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(sandbox.cases().at(1).at("bytes"), 2 * 6 * 4);
  EXPECT_EQ(sandbox.run(replaced(workload, R"("to": "between")", R"("to": "b")")).code, 3);

  ASSERT_EQ(sandbox
                .shell({SYSTEM_PYTHON, "-c",
                        "import numpy; numpy.save('turned.npy', numpy.ones((3, 2)))"})
                .code,
            0);
  expect_refusal(sandbox.run(replaced(workload, R"("height": 2})",
                                      R"("height": 2, "fill": {"file": "turned.npy"}})")),
                 "has the shape (3, 2); expected (2, 3)");
}

class Images : public OnEachDriver {};

// A 3D dispatch samples a volume between its texels. The expected file is worked out by hand.
TEST_P(Images, ASampledVolumeIsFilteredAndWrapped) {
  const Sandbox sandbox(GetParam());
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 1) in;
      layout(binding = 0) uniform texture3D source;
      layout(binding = 1, r32ui) uniform uimage3D target;
      layout(binding = 2) uniform sampler blend;
      void main() {
        const vec3 at = (vec3(gl_GlobalInvocationID) + vec3(1, 0.5, 0.5)) / vec3(2, 1, 2);
        imageAtomicAdd(target, ivec3(gl_GlobalInvocationID), uint(round(255 * textureLod(sampler3D(source, blend), at, 0).r)));
      })");
  sandbox.write("source.txt", "0\n100\n20\n40\n");
  sandbox.write("target.txt", "51\n51\n31\n31\n");
  const std::string workload = R"({"primitive": "custom", "images": {
      "source": {"format": "r8", "width": 2, "height": 1, "depth": 2, "address": "repeat", "fill": {"file": "source.txt"}},
      "target": {"format": "r32ui", "width": 2, "height": 1, "depth": 2, "role": "inout", "fill": 1}},
      "check": {"files": {"target": "target.txt"}},
      "variants": {"variant": "v", "kernel": "k.comp", "groups": 2, "groups_z": "source.depth"}})";
  const Outcome outcome = sandbox.run(workload, {"--set", "cache=warm"});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(sandbox.run(replaced(workload, "repeat", "clamp")).code, 3);
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""),
              HasSubstr("target at x 1, y 0, z 0: expected 51, found 101"));
  expect_refusal(sandbox.run(replaced(workload, "r32ui", "r32i")),
                 "is bound to `target`, an image of r32i; expected the format r32ui");
}

// Each layer of the target gets the cube's face in one of the directions.
TEST_P(Images, TexelBuffersLayersAndCubesAreBound) {
  const Sandbox sandbox(GetParam());
  sandbox.write("k.comp", R"(#version 460
      layout(local_size_x = 1) in;
      layout(binding = 0) uniform samplerBuffer directions;
      layout(binding = 1, r32ui) uniform writeonly uimageBuffer sizes;
      layout(binding = 2) uniform usamplerCube sky;
      layout(binding = 3, r32ui) uniform writeonly uimage2DArray faces;
      void main() {
        const ivec3 at = ivec3(gl_GlobalInvocationID);
        imageStore(faces, at, textureLod(sky, texelFetch(directions, at.z).xyz - 0.5, 0));
        if (at.xy == ivec2(0)) imageStore(sizes, at.z, uvec4(textureSize(directions)));
      })");
  sandbox.write("directions.txt", "128 128 0 0 255 128 128 0");
  sandbox.write("sky.txt", "10 11 12 13 14 15");
  sandbox.write("faces.txt", "15 10");
  sandbox.write("sizes.txt", "2 2");
  const std::string workload = R"({"primitive": "custom",
      "buffers": {"directions": {"type": "u8", "components": 4, "fill": {"file": "directions.txt"}},
                  "sizes": {"count": 2, "role": "output"}},
      "images": {"sky": {"format": "r32ui", "width": 1, "height": 1, "layers": 6, "fill": {"file": "sky.txt"}},
                 "faces": {"format": "r32ui", "width": 1, "height": 1, "layers": 2, "role": "output"}},
      "check": {"files": {"faces": "faces.txt", "sizes": "sizes.txt"}},
      "variants": {"variant": "v", "kernel": "k.comp", "groups": 1, "groups_z": "faces.layers"}})";
  expect_right(sandbox, workload, 1);
  sandbox.write("faces.txt", "15 11");
  EXPECT_THAT(sandbox.gpubench({"run", "result.json"}).out,
              HasSubstr("faces at x 0, y 0, layer 1: expected 11, found 10"));
  expect_refusal(sandbox.run(replaced(workload, R"("layers": 6)", R"("depth": 6)")),
                 R"(expected a square image with 6 "layers")");
  expect_refusal(sandbox.run(replaced(workload, "u8", "u32")), "components that are floats");

  ASSERT_EQ(sandbox.gpubench({"init", "--from", "k.comp"}).code, 0);
  EXPECT_THAT(sandbox
                  .gpubench({"run", "k.json", "--set", "numbers.width=4", "--set",
                             "numbers.height=4", "--set", "budget_ms=0"})
                  .out,
              HasSubstr("1 ok"));
}

INSTANTIATE_TEST_SUITE_P(Drivers, Images, testing::Values(lavapipe(), swiftshader()), driver_name);

TEST(CustomProblem, TheOptimizerKeepsTheMeaningOfANegatedQuotient) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(local_size_x = 1) in;
      layout(binding = 0) buffer Given { uint given[]; };
      layout(binding = 1) buffer Found { int found[]; };
      void main() {
        const uint x = given[0];
        const uvec2 pair = 1u - -(uvec2(x, 2 * x) / uvec2(3, 5));
        const uint words[] = {-(x / 32u), -(1000u / x), pair.x, pair.y, -(-x + 7u) + 2u,
                              uint(-(uint64_t(x) / 7ul)), uint(-(int(x) / 7))};
        for (uint i = 0; i < words.length(); ++i) found[i] = int(words[i]);
      })");
  sandbox.write("in.json", "[100]");
  sandbox.write("out.json", "[-3, -10, 34, 41, 95, -14, -14]");
  expect_right(sandbox, R"({"primitive": "custom", "check": {"files": {"found": "out.json"}},
      "buffers": {"given": {"type": "u32", "fill": {"file": "in.json"}},
                  "found": {"type": "i32", "count": 7, "role": "output"}},
      "variants": {"variant": "v", "kernel": "k.comp", "groups": 1}})",
               1);
}

TEST(CustomProblem, SmallTypesAndOddLengthsWork) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(local_size_x = 3) in;
      layout(binding = 0) buffer Bytes { int8_t bytes[]; };
      layout(binding = 1) buffer Halves { float16_t halves[]; };
      void main() { halves[gl_LocalInvocationIndex] = float16_t(bytes[gl_LocalInvocationIndex]) / 4.0hf; })");
  sandbox.write("in.json", "[-128, 1, 127]");
  sandbox.write("out.json", "[-32, 0.25, 31.75]");
  const std::string workload =
      R"({"primitive": "custom", "check": {"files": {"halves": "out.json"}},
      "buffers": {"bytes": {"type": "i8", "fill": {"file": "in.json"}},
                  "halves": {"type": "f16", "count": "bytes.count", "role": "output"}},
      "variants": {"variant": "v", "kernel": "k.comp", "groups": 1}})";
  const Outcome outcome = sandbox.run(workload);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  sandbox.write("in.json", "[-128, 1, 128]");
  expect_refusal(sandbox.run(workload), "index 2: found 128; expected a number that i8 holds");
}

TEST(Scalars, EveryHalfSurvivesARoundTrip) {
  const ScalarType half{ScalarType::Kind::kFloat, 2};
  for (uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    const double value = half.load(std::as_bytes(std::span(&bits, 1)).data());
    uint32_t again = 0;
    half.store(value, std::as_writable_bytes(std::span(&again, 1)).data());
    ASSERT_TRUE(std::isnan(value) || again == bits) << bits;
  }
}

TEST(Pipelines, CullingAgreesThreeWaysAndEachPassHasATime) {
  Sandbox sandbox;
  Arguments run{"run",   "culling",     "--set", "numbers.instances=3000",
                "--set", "budget_ms=0", "--set", "checked_runs=1",
                "-o",    "result.json"};
  const Outcome outcome = sandbox.gpubench(run);
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("3 ok (1 of them unchecked)"), HasSubstr("gather: ")));
  for (const std::string format :
       {"google-benchmark", "github-action", "bencher", "csv", "junit", "markdown"})
    EXPECT_THAT(sandbox.gpubench({"export", "result.json", "--format", format}).out,
                HasSubstr("gather"))
        << format;
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "--dry-run"}).code, 0);

  sandbox.plant("culling/survivors.comp", "draw < draw_count", "draw + 1 < draw_count");
  run.insert(run.end(), {"--filter", "compact"});
  EXPECT_EQ(sandbox.gpubench(run).code, 3);
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""),
              HasSubstr("appears too often; 1 are missing and 1 are extra"));
}

TEST(Pipelines, EachOperationWorksOnTheUsersBuffers) {
  const Sandbox sandbox;
  sandbox.write("values.txt", "1 5 2 4 3");
  sandbox.write("offsets.txt", "0 2 2 5");
  // The sums are 6 0 9; from the end, 15 9 9; with the running maximum, 15 15 9 9 9.
  sandbox.write("expected.txt", "30 15 9 9 9");
  const std::string workload =
      R"({"primitive": "custom", "check": {"files": {"result": "expected.txt"}},
      "buffers": {"values": {"type": "f32", "fill": {"file": "values.txt"}}, "offsets": {"fill": {"file": "offsets.txt"}},
                  "result": {"type": "f32", "count": 5, "role": "inout", "fill": 0}},
      "variants": {"variant": "v", "scratch": {"sums": 12, "running": 20}, "passes": [
        {"op": "segmented-reduce", "source": "values", "offsets": "offsets", "target": "sums"},
        {"op": "scan", "source": "sums", "target": "result", "direction": "backward"},
        {"op": "segmented-scan", "source": "result", "target": "result", "offsets": "offsets", "operator": "max"},
        {"op": "reduce", "source": "result", "target": "running", "size": 2},
        {"op": "scan", "source": "running", "target": "result", "size": 1}]}})";
  const Outcome outcome = sandbox.run(workload);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  expect_refusal(sandbox.run(replaced(workload, R"("sums": 12)", R"("sums": 8)")),
                 R"(passes[0].target: "sums" has 8 bytes, and the operation needs 12)");
  expect_refusal(sandbox.run(replaced(workload, R"("target": "sums")", R"("target": "values")")),
                 R"(found "values")");
}

// The steps of the manual's page, at a smaller size.
TEST(BlurPage, GoesFromAShaderToATunedConfig) {
  const Sandbox sandbox;
  std::filesystem::copy(kSourceDir / "docs/blur", sandbox.path("."));
  const auto small = [&](Arguments arguments) {
    arguments.insert(arguments.end(), {"--set", "numbers.width=45", "--set", "numbers.height=20",
                                       "--set", "budget_ms=0", "--set", "checked_runs=1"});
    return sandbox.gpubench(arguments);
  };
  ASSERT_EQ(sandbox.gpubench({"init", "--from", "blur.comp"}).code, 0);
  expect_refusal(small({"run", "blur.json"}), "uniforms.radius: this value is yours to fill in");
  sandbox.write("blur.json",
                replaced(sandbox.read("blur.json"), R"("radius": "FILL IN")", R"("radius": 2)"));
  EXPECT_THAT(small({"run", "blur.json", "-o", "first.json"}).out,
              HasSubstr("1 ok (1 of them unchecked)"));

  ASSERT_EQ(small({"tune", "blurs.json", "--set", "numbers.radius=4", "-o", "tuned.json"}).code, 0);
  EXPECT_THAT(small({"run", "tuned.json", "-o", "result.json"}).out,
              HasSubstr("2 ok (1 of them unchecked)"));
  sandbox.write("blur_tiled.comp", replaced(sandbox.read("blur_tiled.comp"), "ivec2(0), last)",
                                            "ivec2(0), last - ivec2(1, 0))"));
  EXPECT_EQ(small({"run", "tuned.json", "-o", "result.json"}).code, 3);
  EXPECT_THAT(sandbox.cases().at(1).value("reason", ""),
              testing::ContainsRegex("^target at x 4[0-4], y 0, channel"));
}

}  // namespace
}  // namespace gpubench
