// Promises of single kernels that the problems' own checks cannot see.
#include <cstring>
#include <numeric>

#include "execute/workspace.hpp"
#include "harness/sandbox.hpp"
#include "measure/stream.hpp"
#include "primitives/local_scan/problem.hpp"
#include "primitives/reduce/problem.hpp"

namespace gpubench {
namespace {

using Words = std::vector<uint32_t>;

// The same words in every input, with no check of its own.
class GivenWords final : public DataSet {
 public:
  explicit GivenWords(Words words) : words_(std::move(words)) {}

  void fill(BufferId /*port*/, uint64_t offset, std::span<std::byte> block) const override {
    std::memcpy(block.data(), &words_.at(offset / kWordBytes), block.size());
  }
  [[nodiscard]] Fault check(Outputs& /*outputs*/) const override { return std::nullopt; }

 private:
  Words words_;
};

Words output_of(Device& device, Workspace& workspace, const Plan& plan) {
  Job job(device, plan, workspace.buffers());
  EXPECT_EQ(workspace.checked_run(job), std::nullopt);
  Words words(workspace.buffers()[1].contents().bytes / kWordBytes);
  workspace.read(BufferId{1}, 0, words.size() * kWordBytes,
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   std::memcpy(&words[offset / kWordBytes], block.data(), block.size());
                 });
  return words;
}

class Kernels : public OnEachDriver {};

TEST_P(Kernels, EightLanesGiveTheKnownAnswer) {
  const OpenDevice open(GetParam());
  const DeviceInfo& info = open.device->info();
  const Settings settings = Settings()
                                .put("size", whole(8))
                                .put("mode", "exclusive")
                                .put("scope", GetParam().lanes < 8 ? "group" : "subgroup");
  const LocalScanProblem problem(settings, info);
  Workspace workspace(*open.device, problem.shape().ports);
  workspace.load(std::make_unique<GivenWords>(Words{1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80}));
  for (const Variant& variant : local_scan_variants()) {
    EXPECT_EQ(output_of(*open.device, workspace, make_plan(variant, problem, info, settings)),
              (Words{0, 1, 3, 7, 0xF, 0x1F, 0x3F, 0x7F}))
        << variant.name;
  }
}

TEST_P(Kernels, TheSinglePassFloatSumIsBitIdenticalEvenWhenGroupsAreLate) {
  const OpenDevice open(GetParam());
  const Settings settings = Settings().put("size", whole(300'001)).put("type", "f32");
  const ReduceProblem problem(settings);
  Workspace workspace(*open.device, problem.shape().ports);
  workspace.load(problem.data(0));
  const auto sum_with = [&](const Settings& options) {
    return output_of(*open.device, workspace,
                     make_plan(reduce_variants().back(), problem, open.device->info(), options));
  };
  const Words first = sum_with(settings);
  for (int run = 0; run < 5; ++run) EXPECT_EQ(sum_with(settings), first);
  EXPECT_EQ(sum_with(Settings(settings).put("withhold_every", whole(2))), first);
}

INSTANTIATE_TEST_SUITE_P(Drivers, Kernels, testing::ValuesIn(all_drivers()), driver_name);

TEST(Ceilings, WriteEveryOutputFromEveryInput) {
  const OpenDevice open;
  constexpr uint64_t kWords = 10'000;
  std::vector<Port> ports;
  for (const Role role :
       {Role::kInput, Role::kOutput, Role::kInput, Role::kOutput, Role::kInput, Role::kOutput})
    ports.push_back({"port", role, 4 * kWords, 4 * kWords});
  Workspace workspace(*open.device, ports);
  workspace.load(std::make_unique<GivenWords>(Words(kWords, 7)));
  Job job(*open.device, ceiling_plans(open.device->info(), ports).front(), workspace.buffers());
  ASSERT_EQ(workspace.checked_run(job), std::nullopt);
  for (const BufferId port : {BufferId{1}, BufferId{3}, BufferId{5}}) {
    workspace.read(port, 0, 4 * kWords, [&](uint64_t, std::span<const std::byte> block) {
      EXPECT_EQ(std::ranges::count(view_as<uint32_t>(block), 7U), kWords);
    });
  }
}

TEST(Ceilings, MoveEveryByteThatTheyClaim) {
  const OpenDevice open;
  constexpr uint64_t kWords = 100'004;
  Words input(kWords);
  std::iota(input.begin(), input.end(), 0U);
  for (const uint64_t read_words : {kWords, kWords / 3, uint64_t{0}}) {
    const std::vector<Port> ports{{"in", Role::kInput, 4 * kWords, 4 * read_words},
                                  {"out", Role::kOutput, 4 * kWords, 4 * kWords}};
    Workspace workspace(*open.device, ports);
    workspace.load(std::make_unique<GivenWords>(input));
    for (const Plan& plan : ceiling_plans(open.device->info(), ports)) {
      const Words output = output_of(*open.device, workspace, plan);
      EXPECT_EQ(std::ranges::count(output, kPoison), 0);
      // Made-up words are random, so next to none of them are small.
      const auto copied =
          std::ranges::count_if(output, [&](uint32_t word) { return word < kWords; });
      EXPECT_NEAR(static_cast<double>(copied), static_cast<double>(read_words), 20);
    }
  }
}

}  // namespace
}  // namespace gpubench
