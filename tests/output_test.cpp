// No output replaces what it should not, fails in silence, or passes a user's text on as more than
// text.
#include "harness/own_kernel.hpp"
#include "harness/results.hpp"

namespace gpubench {
namespace {

using testing::StartsWith;

class Output : public testing::Test {
 protected:
  Output() {
    write_project(sandbox, ".");
    sandbox.write("r.json", result_with({timed_case("w", "v", 5000)}).dump());
  }

  // In the script, "$0" is the program.
  [[nodiscard]] Outcome script(const std::string& text) const {
    return sandbox.shell({"sh", "-c", text, kProgram});
  }

  // Each command that takes -o FILE must refuse this one.
  void expect_all_refuse(const std::string& output, const std::string& message) const {
    for (Arguments command : {Arguments{"run", "c.json"},
                              {"run", "c.json", "--resume"},
                              {"verify", "c.json"},
                              {"tune", "c.json"},
                              {"report", "r.json"},
                              {"export", "r.json", "--format", "csv"}}) {
      SCOPED_TRACE(command.front() + " -o " + output);
      command.insert(command.end(), {"-o", output});
      expect_refusal(sandbox.gpubench(command), message);
    }
  }

  Sandbox sandbox;
};

TEST_F(Output, NeverReplacesAnInputHoweverItIsSpelt) {
  std::filesystem::create_directory_symlink("parts", sandbox.path("link"));
  std::filesystem::create_symlink("new/../c.json", sandbox.path("dangling"));
  for (const char* command : {"run", "verify", "tune"}) {
    for (const char* input : {"body.glsl", "new/../link/main.glsl", "new/../c.json", "dangling"}) {
      SCOPED_TRACE(input);
      expect_refusal(sandbox.gpubench({command, "c.json", "-o", input}), "also an input");
    }
  }
  expect_refusal(sandbox.gpubench({"report", "r.json", "-o", "new/../r.json"}), "also an input");
  expect_refusal(sandbox.gpubench({"export", "r.json", "--format", "csv", "-o", "new/../r.json"}),
                 "also an input");
  EXPECT_FALSE(exists(sandbox.path("new")));
  expect_refusal(sandbox.gpubench({"run", "c.json", "-o", "new/../c.json", "--resume"}),
                 "not a gpubench result");
  sandbox.write("scan.json", "precious");
  expect_refusal(sandbox.gpubench({"init", "scan", "-o", "other/.."}), "exists already");
}

TEST_F(Output, NumberedForADeviceNeverReplacesAnInput) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs a second driver";
  sandbox.environment["VK_DRIVER_FILES"] += ":" + swiftshader().icd;
  sandbox.write("out-1.json", sandbox.read("c.json"));
  expect_refusal(sandbox.gpubench({"run", "out-1.json", "--device", "all", "-o", "out.json"}),
                 "out-1.json: it is also an input");
}

TEST_F(Output, ResumeNoticesAnEditToAnIncludedFileOrToTheKernelFolder) {
  sandbox.plant("clear/buffers.comp", "void main", "#include \"more.glsl\"\nvoid main");
  sandbox.write("kernels/more.glsl", "");
  expect_refusal(sandbox.gpubench({"run", "c.json", "-o", "kernels/more.glsl"}), "also an input");
  const Arguments resume{"run", "c.json", "-o", "result.json", "--resume"};
  ASSERT_EQ(sandbox.gpubench(resume).code, 0);
  for (const char* file : {"body.glsl", "kernels/more.glsl"}) {
    const std::string before = sandbox.read(file);
    sandbox.write(file, "// edited\n");
    expect_refusal(sandbox.gpubench(resume), "another version of a kernel");
    sandbox.write(file, before);
  }
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "--resume"}).code, 0);
}

TEST_F(Output, ThatCannotBeWrittenIsAnError) {
  for (const std::string command :
       {"run c.json -o -", "run c.json -o saved.json", "run c.json --dry-run", "tune c.json -o -",
        "report r.json -o -", "export r.json --format csv", "compare r.json r.json", "list",
        "list --schema", "init scan", "--help", "--version"}) {
    SCOPED_TRACE(command);
    expect_refusal(script("\"$0\" " + command + " > /dev/full"), "cannot write");
  }
  EXPECT_EQ(sandbox.read_json("saved.json").at("complete"), true);
  expect_refusal(script(R"("$0" report r.json -o - >&-)"), "cannot write to stdout");
  expect_refusal(script(R"("$0" report r.json -o /dev/full)"), "No space left");
}

TEST_F(Output, ToAnOpenDescriptorIsAddedToItsFile) {
  const std::string table = sandbox.gpubench({"export", "r.json", "--format", "markdown"}).out;
  for (const std::string output : {"/dev/stdout >>", "/proc/self/fd/1 >>", "/dev/stderr 2>>",
                                   "/dev/fd/7 7>>", "summary.md >>"}) {
    sandbox.write("summary.md", "before\n");
    EXPECT_EQ(script("\"$0\" export r.json --format markdown -o " + output + " summary.md").code,
              0);
    EXPECT_EQ(sandbox.read("summary.md"), "before\n" + table) << output;
  }
  // These two save as they go, and yet must write one document, with no table.
  for (const std::string command : {"run", "tune"}) {
    sandbox.write("log", "before\n");
    EXPECT_EQ(script("\"$0\" " + command + " c.json --set seed=1,2 -o /dev/stdout >> log").code, 0);
    ASSERT_THAT(sandbox.read("log"), StartsWith("before\n"));
    EXPECT_TRUE(Json::accept(sandbox.read("log").substr(7))) << sandbox.read("log");
  }
}

TEST_F(Output, ThatIsReadOnlyIsRefused) {
  sandbox.write("kept", "precious");
  std::filesystem::permissions(sandbox.path("kept"), std::filesystem::perms::owner_read);
  std::filesystem::create_symlink("kept", sandbox.path("link"));
  expect_all_refuse("kept", "it is read-only");
  expect_all_refuse("link", "it is read-only");
  EXPECT_EQ(sandbox.read("kept"), "precious");
}

TEST_F(Output, KeepsLinksAndPermissions) {
  using enum std::filesystem::perms;
  std::filesystem::create_symlink("later/page.html", sandbox.path("link"));
  ASSERT_EQ(sandbox.gpubench({"report", "r.json", "-o", "link"}).code, 0);
  EXPECT_THAT(sandbox.read("later/page.html"), HasSubstr("<html"));
  std::filesystem::permissions(sandbox.path("link"), owner_read | owner_write);
  ASSERT_EQ(sandbox.gpubench({"run", "c.json", "-o", "link"}).code, 0);
  EXPECT_TRUE(is_symlink(sandbox.path("link")));
  EXPECT_EQ(sandbox.read_json("later/page.html").at("complete"), true);
  EXPECT_EQ(status(sandbox.path("link")).permissions(), owner_read | owner_write);

  std::filesystem::create_symlink("loop", sandbox.path("loop"));
  expect_all_refuse("loop", "cannot write loop");
}

TEST_F(Output, ShowsALongNameWhole) {
  const std::string name(45, 'n');
  write_project(sandbox, ".", name);
  Json config = sandbox.read_json("c.json");
  config["workloads"][0]["variants"].erase("constants");
  sandbox.write("plain.json", config.dump());
  for (const char* file : {"c.json", "plain.json"}) {
    const Outcome outcome = sandbox.gpubench({"run", file, "-o", "result.json"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("1 " + name + "\n"), HasSubstr("1.00x")));
  }
}

TEST_F(Output, HoldsNoControlCharacterOfAUser) {
  const auto expect_harmless = [](const Outcome& outcome) {
    for (const char* control : {"\x1b", "\x9b", "\x7f", "\xE2\x80\xA8"})
      EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(control)));
  };
  const std::string hostile = "a\x1b\xC2\x9B\x7f\xE2\x80\xA8\xEF\xBF\xBF\xEF\xBF\xBEz";
  Json wrong = failed_case("w", hostile, "wrong");
  wrong["reason"] = hostile;
  sandbox.write("r.json", result_with({timed_case(hostile, hostile, 5000), wrong}).dump());
  for (const char* format :
       {"google-benchmark", "github-action", "bencher", "csv", "markdown", "junit"}) {
    const Outcome outcome = sandbox.gpubench({"export", "r.json", "--format", format});
    EXPECT_EQ(outcome.code, 0) << format;
    expect_harmless(outcome);
    sandbox.write(format, outcome.out);
  }
  EXPECT_EQ(sandbox.read_json("github-action").at(0).at("name"), hostile + "/" + hostile);
  EXPECT_EQ(sandbox.shell({"xmllint", "--noout", "junit"}).code, 0);
  for (const char* format : {"text", "markdown", "json"})
    expect_harmless(sandbox.gpubench({"compare", "r.json", "r.json", "--format", format}));

  write_project(sandbox, "named", R"(a\u009bz)");
  sandbox.write("body.glsl", "#error " + hostile + "\n");
  for (const Arguments& command : {Arguments{"run", "named/c.json"},
                                   {"run", "c.json"},
                                   {"run", "c.json", "--label", hostile},
                                   {"run", "c.json", "--filter", hostile},
                                   {"run", "stray\x9b.json"},
                                   {"list", hostile}}) {
    const Outcome outcome = sandbox.gpubench(command);
    EXPECT_EQ(outcome.code, 2) << outcome.err;
    expect_harmless(outcome);
  }
}

}  // namespace
}  // namespace gpubench
