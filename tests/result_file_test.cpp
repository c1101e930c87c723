// Stored results open whole, and anything else gets a message.
#include "harness/property.hpp"
#include "harness/results.hpp"
#include "results/reader.hpp"
#include "results/writer.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

std::string fixture_text() { return read_file(kVersion1Fixture, kMiB); }

using ResultFile = WithoutVulkan;

// The fixture must never be edited: it stands for the files that users have stored.
TEST_F(ResultFile, Version1OpensWhole) {
  const Json stored = Json::parse(fixture_text()).flatten();
  const Json rewritten = Json::parse(result_text(read_result(kVersion1Fixture))).flatten();
  ASSERT_GT(stored.size(), 500U);
  // The name of the host is the one thing that must not be passed on.
  for (const auto& [key, value] : stored.items())
    EXPECT_EQ(rewritten.value(key, Json()), key == "/host/name" ? Json("") : value) << key;

  // It holds a wrong case, which fails any gate.
  EXPECT_THAT(sandbox.gpubench({"compare", kVersion1Fixture, kVersion1Fixture, "--gate"}).out,
              HasSubstr("FAILS on 1 of"));
  EXPECT_EQ(sandbox.gpubench({"report", kVersion1Fixture, "-o", "report.html"}).code, 0);
  EXPECT_THAT(sandbox.gpubench({"export", kVersion1Fixture, "--format", "csv"}).out,
              HasSubstr("target[131072]: expected"));
}

TEST_F(ResultFile, ABomAndCrlfChangeNothing) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : fixture_text())
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_EQ(result_text(parse_result(saved, "")), result_text(parse_result(fixture_text(), "")));
}

TEST_F(ResultFile, OneThatIsCutForeignNewerOrDamagedIsNamedAsThat) {
  const auto changed = [](const std::string& pointer, const Json& value) {
    Json json = result_with({timed_case("w", "a", 5000), timed_case("w", "b", 5000)});
    json[Json::json_pointer(pointer)] = value;
    return json.dump();
  };
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {fixture_text().substr(0, 3000), "cut short"},
           {"", "cut short"},
           {R"({"context": {}, "benchmarks": []})", "not a gpubench result"},
           {changed("/format_version", 2), "use a newer release"},
           {changed("/cases/1/id", "w/a"), "an id that no other case has"},
           {changed("/cases/0/median_ns", 0), "cases[0].median_ns"},
           {changed("/cases/0/round_sizes", {99, 99}), "cases[0].round_sizes"},
           {std::string(100'000, '['), "nest"}}) {
    sandbox.write("bad.json", text);
    expect_refusal(sandbox.gpubench({"export", "bad.json", "--format", "csv"}), message);
  }
}

TEST_F(ResultFile, OnePastTheLimitIsRefusedUnread) {
  sandbox.write("huge.json", "");
  std::filesystem::resize_file(sandbox.path("huge.json"), 600 * kMiB);
  expect_refusal(sandbox.gpubench({"export", "huge.json", "--format", "csv"}), "limit of 512");
  expect_refusal(sandbox.gpubench({"run", "huge.json"}), "limit of 16");
}

RC_GTEST_PROP(AResultFile, CutAnywhereIsRefused, ()) {
  const std::string text = fixture_text();
  const size_t length =
      *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, text.size() - 1));
  RC_ASSERT_THROWS_AS(parse_result(text.substr(0, length), "cut.json"), InputError);
}

}  // namespace
}  // namespace gpubench
