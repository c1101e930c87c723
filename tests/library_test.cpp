// Compiles each example of docs/library.md with plain glslc, against the installed library, and
// runs it.
#include <regex>

#include "execute/job.hpp"
#include "harness/sandbox.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

constexpr uint32_t kExampleGroups = 8;
constexpr uint64_t kExampleWords = 4096;

// What the page says that its examples assume.
constexpr std::string_view kExampleStart = R"(#version 460
#extension GL_GOOGLE_include_directive : require
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Data { uint words[]; } data;
layout(binding = 1) buffer Checks { uint passed; uint failed_line; } checks;
layout(push_constant) uniform Frame { uint number; } frame;
#define check(condition) \
  if (condition) atomicAdd(checks.passed, 1); else atomicMax(checks.failed_line, __LINE__)
void sync() { memoryBarrierBuffer(); barrier(); }
#line 1
)";

std::string library_page() { return read_file(kSourceDir / "docs/library.md", kMiB); }

std::vector<std::string> library_examples() {
  const std::string page = library_page();
  const std::string fence = "```glsl\n";
  std::vector<std::string> examples;
  for (size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    examples.push_back(page.substr(at, page.find("```", at) - at));
  }
  return examples;
}

void run_example(Device& device, const std::filesystem::path& spirv, const std::string& example) {
  const auto supply = std::make_shared<const ShaderSupply>(
      ShaderSupply{.buffers = {{.name = "data", .id = BufferId{0}, .binding = 0},
                               {.name = "checks", .id = BufferId{1}, .binding = 1}}});
  Job job(device,
          {.scratch = {{"data", kExampleWords * kWordBytes}, {"checks", 2 * kWordBytes}},
           .passes = {{.kernel = {.source = spirv, .is_users = true},
                       .arguments = {{"number", RunNumber{}}},
                       .supply = supply,
                       .groups = Grid{kExampleGroups}}}},
          {});
  job.run();
  device.submit(Commands{command::Download{job.buffer(BufferId{1})}});
  const auto checks = view_as<uint32_t>(device.staging());
  EXPECT_GT(checks[0], 0U) << example;
  EXPECT_EQ(checks[1], 0U) << "that line failed in\n" << example;
}

class Library : public OnEachDriver {};

TEST_P(Library, EveryExampleCompilesAndHolds) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.shell({"cmake", "--install", BINARY_DIR, "--prefix", "prefix"}).code, 0);
  const OpenDevice open(GetParam());
  int number = 0;
  ASSERT_FALSE(library_examples().empty());
  for (const std::string& example : library_examples()) {
    sandbox.write("example.comp", std::string(kExampleStart) + example);
    for (const std::string subgroups : {"1", "0"}) {
      const std::string spirv = std::to_string(number++) + ".spv";
      const Outcome outcome =
          sandbox.shell({GLSLC, "--target-env=vulkan1.1", "-Werror", "-Iprefix/include",
                         "-DGB_SUBGROUPS=" + subgroups, "example.comp", "-o", spirv});
      ASSERT_EQ(outcome.code, 0) << outcome.err << example;
      run_example(*open.device, sandbox.path(spirv), example);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Drivers, Library, testing::ValuesIn(all_drivers()), driver_name);

TEST(LibraryPage, HasAnExampleOfEveryFunctionInItsTables) {
  std::string examples;
  for (const std::string& example : library_examples()) examples += example;
  const std::string page = library_page();
  const std::regex row(R"(\| `[^`(]*?(?:NAME)?(\w+)\()");
  int functions = 0;
  for (auto match = std::sregex_iterator(page.begin(), page.end(), row);
       match != std::sregex_iterator(); ++match, ++functions) {
    EXPECT_THAT(examples, HasSubstr(match->str(1) + "("));
  }
  EXPECT_GT(functions, 30);
}

}  // namespace
}  // namespace gpubench
