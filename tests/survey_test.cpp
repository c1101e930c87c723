// scripts/survey.py, on problems small enough for a software driver.
#include <set>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

Outcome survey(const Sandbox& sandbox, const Arguments& arguments) {
  Arguments command{SYSTEM_PYTHON, kSourceDir / "scripts/survey.py",
                    "out",         "--no-cub",
                    "--programs",  std::filesystem::path(kProgram).parent_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return sandbox.shell(command);
}

Arguments small_draw(const std::string& count) {
  return {"--seed", "5", "--count", count, "--sizes", "10", "13", "--set", "budget_ms=0"};
}

TEST(Survey, DrawsEveryTunedPrimitiveAndListsTheWorstFirst) {
  const Sandbox sandbox;
  const Outcome outcome = survey(sandbox, small_draw("10"));
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  std::set<std::string> primitives;
  const Json result = sandbox.read_json("out/ours.json");
  for (const Json& each : result.at("cases")) primitives.insert(each.at("primitive"));
  EXPECT_EQ(primitives.size(), 10);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Best classic variant / ours"), HasSubstr("own time")));
  EXPECT_EQ(survey(sandbox, {}).out, outcome.out);

  Json slow = result;
  for (Json& each : slow.at("cases")) {
    if (each.at("primitive") == "scan" && each.at("tuned") == true) each["median_ns"] = 1e12;
  }
  sandbox.write("out/ours.json", slow.dump());
  EXPECT_THAT(survey(sandbox, {}).out, testing::ContainsRegex("\\|\n\n- 0.00 at [^\n]* scan: "));
}

TEST(Survey, FailsWhereOursIsWrong) {
  Sandbox sandbox;
  sandbox.plant("scan/scan_rows.glsl", "return oriented(result);", "return oriented(scanned);");
  Arguments arguments = small_draw("1");
  arguments.insert(arguments.end(),
                   {"--no-classic", "--primitives", "scan", "--kernel-dir", "kernels"});
  const Outcome outcome = survey(sandbox, arguments);
  EXPECT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("single-pass is wrong"));
}

}  // namespace
}  // namespace gpubench
