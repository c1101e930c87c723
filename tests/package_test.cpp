// What is installed works away from the checkout.
#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

TEST(Package, TheDebAndTheArchiveHoldAWorkingTool) {
  const Sandbox sandbox;
  const Outcome pack = sandbox.shell(
      {"cpack", "--config", std::filesystem::path(BINARY_DIR) / "CPackConfig.cmake", "-B", "."});
  ASSERT_EQ(pack.code, 0) << pack.out << pack.err;
  ASSERT_EQ(
      sandbox
          .shell({"sh", "-c",
                  "dpkg -x *.deb deb && mkdir tar && tar xf *.tar.gz -C tar --strip-components=1"})
          .code,
      0);
  for (const std::string prefix : {"deb/usr/", "tar/"}) {
    const std::string program = prefix + "bin/gpubench";
    EXPECT_THAT(sandbox.shell({program, "--version"}).out,
                testing::ContainsRegex("gpubench [0-9.]+ \\(.+\\)"));
    EXPECT_EQ(sandbox.shell({program, "run", "quick", "--filter", "total/tree"}).code, 0);
    EXPECT_EQ(
        sandbox.shell({program, "run", prefix + "share/gpubench/configs/full.json", "--dry-run"})
            .code,
        0);
    EXPECT_TRUE(
        sandbox.read_json(prefix + "share/gpubench/config.schema.json").contains("$schema"));
  }
}

TEST(Package, CMakeFindsTheGlslLibrary) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.shell({"cmake", "--install", BINARY_DIR, "--prefix", "prefix"}).code, 0);
  sandbox.write("engine/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
      project(engine NONE)
      find_package(gpubench 0.1 REQUIRED)
      file(COPY ${gpubench_GLSL_INCLUDE_DIR}/gpubench/scan.glsl DESTINATION .))");
  const Outcome outcome = sandbox.shell({"cmake", "-S", "engine", "-B", "built",
                                         "-DCMAKE_PREFIX_PATH=" + sandbox.path("prefix").string()});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(sandbox.read("built/scan.glsl"), HasSubstr("GB_NAME"));
}

TEST(Schema, AcceptsTheProjectsConfigsAndRejectsMistakes) {
  const Sandbox sandbox;
  sandbox.write("schema.json", sandbox.gpubench({"list", "--schema"}).out);
  const auto validate = [&](const std::vector<Json>& configs) {
    Arguments command{SYSTEM_PYTHON, "-m", "jsonschema", "schema.json"};
    for (const Json& config : configs) {
      command.insert(command.end(), {"-i", std::to_string(command.size())});
      sandbox.write(command.back(), config.dump());
    }
    return sandbox.shell(command);
  };
  std::vector<Json> configs;
  for (const char* folder : {"configs", "kernels/starters", "docs/tutorial"}) {
    for (const auto& entry : std::filesystem::directory_iterator(kSourceDir / folder)) {
      if (entry.path().extension() == ".json")
        configs.push_back(parse_json(sandbox.read(entry.path()), ""));
    }
  }
  const Outcome good = validate(configs);
  EXPECT_EQ(good.code, 0) << good.err;
  for (const char* mistake : {R"({"sise": 9})", R"({"type": "u8"})", R"({"variants": "tree"})"}) {
    Json workload{{"primitive", "scan"}, {"size", 9}};
    workload.update(Json::parse(mistake));
    EXPECT_EQ(validate({{{"workloads", Json::array({workload})}}}).code, 1) << mistake;
  }
}

}  // namespace
}  // namespace gpubench
