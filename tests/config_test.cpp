#include <fmt/format.h>

#include "config/reader.hpp"
#include "config/writer.hpp"
#include "harness/property.hpp"
#include "harness/sandbox.hpp"
#include "primitives/catalogue.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

Outcome dry_run(std::string_view text, Arguments more = {}) {
  const Sandbox sandbox;
  sandbox.write("my.json", text);
  more.insert(more.begin(), {"run", "my.json", "--dry-run"});
  return sandbox.gpubench(more);
}

std::string with_workload(std::string_view members) {
  return fmt::format(R"({{"workloads": [{{{}}}]}})", members);
}

TEST(Config, ErrorsNameTheFileThePathTheValueAndWhatWasExpected) {
  const std::string scan = R"("primitive": "scan", "size": 8, )";
  const std::string expand = R"("primitive": "expand", "layout": )";
  for (const auto& [members, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("primitive": "scna")", R"(primitive: found "scna"; expected one of expand, )"},
           {R"("primitive": "scna")", R"((did you mean "scan"?))"},
           {R"("primitve": "scan")", R"(primitve: unknown key (did you mean "primitive"?))"},
           {R"("primitive": "scan")", "workloads[0].size: is missing; expected a whole number"},
           {R"("primitive": "scan", "szie": 8)", R"((did you mean "size"?))"},
           {R"("primitive": "scan", "size": [8, -1])",
            "my.json: workloads[0].size[1]: found -1; expected a whole number from 0 to 2^30"},
           {R"("primitive": "scan", "size": 1.5)", "found 1.5; expected a whole number"},
           {R"("primitive": "scan", "size": "2^64")", R"(found "2^64")"},
           {R"("primitive": "scan", "size": [])", "found []; expected at least one value"},
           {R"("primitive": "scan", "size": [8, 8])", "size=8 appears twice"},
           {scan + R"("Size": 9)", "this key appears twice"},
           {scan + R"("type": "f32", "op": "xor")", R"(op: found "xor"; expected add, mul)"},
           {scan + R"("variants": ["singlepass"])", R"((did you mean "single-pass"?))"},
           {scan + R"("variants": [{"variant": "multi-level", "group_size": 100}])",
            "variants[0].group_size: found 100; expected a power of two from 32 to 1,024"},
           {scan + R"("variants": [{"variant": "multi-level", "tickets": true}])",
            "variants[0].tickets: unknown key"},
           {scan + R"("name": "a\nb")", "a name of 1 to 200 bytes on one line"},
           {expand + R"({"counts": [1, 2.5]})", "layout.counts[1]: found 2.5"},
           {expand + R"({"counts": [1], "max": 3})", "layout.max: does not belong in a pattern"},
           {expand + R"({"counts": ["2^30"], "rounds": 4})", "add up to more than the limit"},
           {expand + R"({"distribution": "uniform", "items": 9, "min": 5, "max": 4})",
            "layout.min: found 5; expected at most max"},
           {expand + R"({"distribution": "power-law", "items": 9, "max": 4})",
            "layout.exponent: is missing"},
       }) {
    expect_refusal(dry_run(with_workload(members)), message);
  }
}

TEST(Config, FaultsOfTheWholeFileAreNamed) {
  expect_refusal(dry_run("{\n  \"workloads\": [\n    {]\n}"), "my.json: line 3, column 6");
  expect_refusal(dry_run(""), "line 1, column 1");
  expect_refusal(dry_run("[]"), "expected an object");
  expect_refusal(dry_run(R"({"workloads": [], "workloads": []})"), "appears twice");
  expect_refusal(dry_run(R"({"measure": {"cache": "hot"}})"), R"(measure.cache: found "hot")");
  expect_refusal(dry_run(std::string(100'000, '[')), "nested more than 32 deep");
  expect_refusal(Sandbox().gpubench({"run", "absent.json"}), "cannot read absent.json");
  expect_refusal(Sandbox().gpubench({"run", "/dev/zero"}), "over the limit");
}

TEST(Config, TooManyCasesAreRefusedBeforeTheyAreMade) {
  Json many;
  for (int value = 0; value < 5000; ++value) many.push_back(value);
  expect_refusal(dry_run(with_workload(
                     fmt::format(R"("primitive": "scan", "size": {0}, "seed": {0})", many.dump()))),
                 "more than 100,000 cases");
}

TEST(Config, TooManyValuesOrTooLargeATotalAreRefused) {
  const Sandbox sandbox;
  sandbox.write("wide.json", Json(std::vector(1'500'000, 1)).dump());
  expect_refusal(sandbox.gpubench({"run", "wide.json"}), "more than 1,500,000 values");
  expect_refusal(sandbox.run(R"({"primitive": "expand", "layout":
      {"distribution": "power-law", "items": "2^28", "exponent": 1, "max": "2^20"}})"),
                 "add up to more than the limit");
}

TEST(Config, CasesAreTheProductOfTheSweeps) {
  EXPECT_EQ(dry_run(with_workload(R"("name": "p", "primitive": "scan", "size": [1, 2], "op": "max",
                "variants": ["multi-level", {"variant": "single-pass", "group_size": [64, 128]}])"))
                .out,
            "p/multi-level/op=max,size=1\n"
            "p/single-pass/group_size=64,op=max,size=1\n"
            "p/single-pass/group_size=128,op=max,size=1\n"
            "p/multi-level/op=max,size=2\n"
            "p/single-pass/group_size=64,op=max,size=2\n"
            "p/single-pass/group_size=128,op=max,size=2\n");
}

TEST(Config, WithoutVariantsOnlyThoseThatApplyRun) {
  EXPECT_EQ(dry_run(with_workload(R"("primitive": "append", "size": 9, "ordered": true)")).out,
            "append/tiled/ordered=true,size=9\n");
}

TEST(Config, AWorkloadsOptionReachesTheVariantsThatHaveIt) {
  EXPECT_EQ(dry_run(with_workload(R"("primitive": "scan", "size": 9, "subgroups": false)")).out,
            "scan/multi-level/size=9\n"
            "scan/reduce-then-scan/size=9,subgroups=false\n"
            "scan/single-pass/size=9,subgroups=false\n");
}

TEST(Config, ReadsTheSameAsPeopleSaveAndTypeIt) {
  EXPECT_EQ(
      dry_run("\xEF\xBB\xBF// mine\r\n{\"Workloads\": [{\"Primitive\": \"SCAN\", /* big */\r\n"
              "\"size\": \"16Mi\", \"Type\": \"F32\", \"variants\": \"Single_Pass\"}]}\r\n")
          .out,
      "scan/single-pass/size=16777216,type=f32\n");
}

TEST(Config, SizesMayBeSpeltInManyWays) {
  for (const auto& [text, number] : std::map<std::string, uint64_t>{{"1048576", 1 << 20},
                                                                    {"1e6", 1'000'000},
                                                                    {"2^20", 1 << 20},
                                                                    {"16Mi", 16 << 20},
                                                                    {" 1.5 KiB", 1536},
                                                                    {"1.1k", 1100},
                                                                    {"1,000,003", 1'000'003}}) {
    EXPECT_EQ(parse_whole(text), number) << text;
  }
  for (const char* text :
       {"", "-1", "1.5", "1,5", "2^99", "nan", "inf", "0x10", "1e400", "1.2.3k"}) {
    EXPECT_EQ(parse_whole(text), std::nullopt) << text;
  }
}

TEST(Config, SetOverridesEveryWorkloadThatHasTheKey) {
  const std::string config = R"({"workloads": [
      {"primitive": "scan", "size": 9, "variants": {"variant": "multi-level", "group_size": 64}},
      {"primitive": "expand", "layout": {"counts": [3], "rounds": 2}, "variants": "balanced"}]})";
  EXPECT_EQ(dry_run(config,
                    {"--set", "size=1k,2^4", "--set", "layout.rounds=7", "--set", "group_size=32"})
                .out,
            "scan/multi-level/group_size=32,size=1000\n"
            "scan/multi-level/group_size=32,size=16\n"
            "expand/balanced/group_size=32,counts=3,rounds=7\n");
  expect_refusal(dry_run(config, {"--set", "sise=1"}), R"((did you mean "size"?))");
  expect_refusal(dry_run(config, {"--set", "size=big"}), R"(--set: size: found "big")");
  expect_refusal(dry_run(config, {"--filter", "nothing"}), "no case matches");
  expect_refusal(dry_run(config, {"--filter", "("}), "no regular expression");
}

TEST(Config, SetTellsASweepFromGroupedThousands) {
  const std::string config =
      with_workload(R"("primitive": "scan", "size": 9, "variants": "multi-level")");
  for (const std::string number :
       {"16,777,216", "65,536", "32,768", "1,500", "1,048,576", "4,294,967,296", "262,144,2^20"}) {
    expect_refusal(dry_run(config, {"--set", "size=" + number}), "one number or a list");
  }
  expect_refusal(dry_run(config, {"--set", "size=16.000"}), R"(found "16.000")");
  for (const auto& [sweep, cases] : std::map<std::string, int>{{"[16,777,216]", 3},
                                                               {R"("16,777,216")", 1},
                                                               {"64,128,256", 3},
                                                               {"100,200", 2},
                                                               {"96,192,384", 3},
                                                               {"0,777", 2},
                                                               {"31,32,127,128", 4}}) {
    EXPECT_EQ(std::ranges::count(dry_run(config, {"--set", "size=" + sweep}).out, '\n'), cases)
        << sweep;
  }
  EXPECT_THAT(dry_run(with_workload(R"("primitive": "expand", "layout": {"counts": [1]})"),
                      {"--set", "layout.counts=540,340,299"})
                  .out,
              HasSubstr("counts=540+340+299"));
}

TEST(Config, MacrosThatDifferInLetterCaseAreTwoMacros) {
  const Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target; };
void main() { target = source[0] + (N - 2 * n) + (Other - 1); })");
  const std::string workload = R"({"primitive": "reduce", "size": 1, "variants": {
      "variant": "mine", "kernel": "k.comp", "groups": "N - n",
      "defines": {"N": 2, "n": 1, "Other": 1}}})";
  const Outcome outcome = sandbox.run(workload);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(
      sandbox.run(workload, {"--dry-run", "--set", "defines.n=0", "--set", "defines.OTHER=6"}).out,
      "reduce/mine/N=2,Other=6,n=0,size=1\n");
}

TEST(CommandLine, TakesAPastedIdAndNamesCommonSlips) {
  const Sandbox sandbox;
  const std::string id = "instances/balanced/counts=540+340+299+689+229+770+8,rounds=100";
  EXPECT_EQ(sandbox.gpubench({"run", "quick", "--dry-run", "--filter", id}).out, id + "\n");
  expect_refusal(sandbox.gpubench({"run", "quick", "--set", "size=1,000"}), "one number or a list");
  expect_refusal(sandbox.gpubench({"verfy"}), "did you mean \"verify\"");
}

TEST(Config, TheShippedConfigsAreValid) {
  for (const auto& file : std::filesystem::directory_iterator(kSourceDir / "configs")) {
    EXPECT_GT(read_config(file.path(), catalogue()).case_count(), 0U) << file.path();
  }
}

RC_GTEST_PROP(Config, WritingAndReadingAgainChangesNothing, ()) {
  const auto counts = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 1000));
  const auto seeds =
      *rc::gen::nonEmpty(rc::gen::resize(4, rc::gen::arbitrary<std::set<uint32_t>>()));
  const auto name = *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::inRange(' ', '~')));
  const Json workload{{"name", name},
                      {"primitive", *rc::gen::element<std::string>("expand", "segmented-scan")},
                      {"layout", {{"counts", counts}}},
                      {"seed", seeds}};
  const Json once =
      config_json(parse_config(Json{{"workloads", workload}}.dump(), "a", catalogue()), ".");
  RC_ASSERT(once.at("workloads").size() == seeds.size());
  RC_ASSERT(config_json(parse_config(once.dump(), "b", catalogue()), ".").dump() == once.dump());
}

}  // namespace
}  // namespace gpubench
