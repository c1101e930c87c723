// The HTML report, in headless Chromium.
#include <unistd.h>

#include "harness/results.hpp"

namespace gpubench {
namespace {

// Runs after the page's own scripts, acts as a user would, and leaves what it saw in the title.
constexpr std::string_view kPageProbe = R"(<script>
const rows = () => [...document.querySelectorAll("#rows tr")].map((row) => row.cells[0].textContent);
const isDrawn = (canvas) => canvas.width > 0 &&
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
const seen = { drawn: [...document.querySelectorAll("canvas")].filter(isDrawn).map(({ id }) => id) };
seen.trouble = document.getElementById("trouble").textContent;
const bins = Chart.getChart("samples").data.labels;
seen.repeatedBins = bins.length - new Set(bins).size;
const filter = (text) => {
  document.getElementById("filter").value = text;
  document.getElementById("filter").dispatchEvent(new Event("input"));
  return rows();
};
seen.wrong = filter("WRONG");
filter("another");
document.querySelectorAll("#titles th")[3].click();
seen.sorted = rows();
const wasDark = document.documentElement.classList.contains("dark");
document.getElementById("theme").click();
seen.themed = wasDark !== document.documentElement.classList.contains("dark");
document.title = "seen:" + btoa(JSON.stringify(seen));
</script>)";

class Report : public WithoutVulkan {
 protected:
  void SetUp() override {
    if (std::filesystem::exists(CHROMIUM)) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "Chromium must be installed in CI";
    GTEST_SKIP() << "Chromium is not installed";
  }

  [[nodiscard]] Outcome open_probed() const {
    sandbox.write("probed.html", sandbox.read("report.html") + std::string(kPageProbe));
    Arguments command{"env",
                      "-u",
                      "LD_LIBRARY_PATH",
                      CHROMIUM,
                      "--headless",
                      "--disable-gpu",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--user-data-dir=profile",
                      "--enable-logging=stderr",
                      "--dump-dom",
                      "probed.html"};
    if (geteuid() == 0)
      command.emplace_back("--no-sandbox");  // it does not start as root otherwise
    return sandbox.shell(command);
  }
};

TEST_F(Report, DrawsItsChartsAndFiltersWithNoConsoleMessage) {
  const std::string hostile =
      "</script><script>console.error(1)</script><img src=x onerror=console.error(2)>";
  Json result = result_with(
      {timed_case("w", "x", 9000), timed_case(hostile, "x", 5000), failed_case("w", "y", "wrong")});
  store("1.json", result);
  result["start_time"] = "2030-01-01T00:00:00Z";
  result["cases"].erase(2);
  store("2.json", result);
  result["device"].update({{"name", "Another GPU"}, {"uuid", "2"}});
  store("3.json", result);
  ASSERT_EQ(sandbox.gpubench({"report", "1.json", "2.json", "3.json", "-o", "report.html"}).code,
            0);
  EXPECT_THAT(sandbox.read("report.html"), Not(testing::ContainsRegex("(src|href)=\"(http|//)")));

  const Outcome page = open_probed();
  EXPECT_THAT(page.err, Not(HasSubstr("CONSOLE")));
  const std::string mark = "<title>seen:";
  const size_t start = page.out.find(mark);
  ASSERT_NE(start, std::string::npos) << page.err;
  sandbox.write("seen", page.out.substr(start + mark.size(),
                                        page.out.find("</title>") - start - mark.size()));
  const Json seen = Json::parse(sandbox.shell({"base64", "--decode", "seen"}).out);
  EXPECT_EQ(seen.at("drawn"), Json({"ranked", "sizes", "samples", "devices", "history", "shares"}));
  EXPECT_EQ(seen.at("trouble"), "In this run: 1 wrong.");
  EXPECT_EQ(seen.at("repeatedBins"), 0);
  EXPECT_EQ(seen.at("wrong"), Json::array({"w/y"}));
  EXPECT_EQ(seen.at("sorted"), Json::array({hostile + "/x", "w/x"}));
  EXPECT_EQ(seen.at("themed"), true);
}

}  // namespace
}  // namespace gpubench
