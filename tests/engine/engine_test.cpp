// The library through its C header, on whichever driver the environment chooses.
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include <gmock/gmock.h>

#include "operations.hpp"

namespace {

thread_local size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(size_t bytes) {
  ++allocations;
  return std::malloc(std::max<size_t>(bytes, 1));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace {

using testing::HasSubstr;
using Words = std::span<uint32_t>;

// An operation's arrays, as places in the words of its own part of the buffer.
struct Arrays {
  static constexpr size_t kRoom = 64;  // for an offset, and for words that must stay as they are
  static constexpr size_t kWords = 5 * (kMostInputs + kRoom) + kRoom;
  static constexpr size_t kCount = 0;
  static constexpr size_t kSegments = 1;
  static constexpr size_t kTotal = 2;

  size_t source = kRoom;
  size_t second = 2 * kRoom + kMostInputs;  // flags, offsets, payloads or keys
  size_t target = 3 * kRoom + size_t{2} * kMostInputs;
  size_t second_target = 4 * kRoom + size_t{3} * kMostInputs;  // payloads or the runs' keys
  size_t run_starts = 5 * kRoom + size_t{4} * kMostInputs;
};

void solve_sort(Words words, const Arrays& at) {
  std::vector<size_t> order(words[Arrays::kCount]);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](size_t index) {
    return words[at.source + index] % (1 << kSortedBits);
  });
  for (size_t place = 0; place < order.size(); ++place) {
    words[at.target + place] = words[at.source + order[place]];
    words[at.second_target + place] = words[at.second + order[place]];
  }
}

void solve_runs(bool folds, Words words, const Arrays& at) {
  const Words keys = words.subspan(folds ? at.second : at.source, words[Arrays::kCount]);
  uint32_t runs = 0;
  for (uint32_t index = 0; index < keys.size(); ++index) {
    if ((index == 0 || keys[index] != keys[index - 1]) && runs++ < kCapacity) {
      words[at.second_target + runs - 1] = keys[index];
      words[at.target + runs - 1] = 0;
      if (!folds) words[at.run_starts + runs - 1] = index;
    }
    if (runs <= kCapacity) words[at.target + runs - 1] += folds ? words[at.source + index] : 1;
  }
  words[Arrays::kTotal] = runs;
}

void solve_keyed(GbPrimitive primitive, Words words, const Arrays& at) {
  if (primitive == GB_SORT) solve_sort(words, at);
  if (primitive >= GB_REDUCE_BY_KEY) solve_runs(primitive == GB_REDUCE_BY_KEY, words, at);
  for (uint32_t bin = 0; primitive == GB_HISTOGRAM && bin < kBins; ++bin) {
    words[at.target + bin] = static_cast<uint32_t>(
        std::ranges::count(words.subspan(at.source, words[Arrays::kCount]), bin));
  }
}

// The serial twin of each operation.
void solve(GbPrimitive primitive, Words words, const Arrays& at) {
  const Words source = words.subspan(at.source, words[Arrays::kCount]);
  const Words second = words.subspan(at.second);
  const Words target = words.subspan(at.target);
  size_t total = 0;
  if (primitive == GB_SCAN) std::inclusive_scan(source.begin(), source.end(), target.begin());
  if (primitive == GB_REDUCE) target[0] = std::reduce(source.begin(), source.end());
  for (uint32_t item = 0; primitive == GB_APPEND && item < source.size(); ++item) {
    if (second[item] != 0 && total++ < kCapacity) target[total - 1] = source[item];
  }
  for (uint32_t item = 0; primitive == GB_EXPAND && item < source.size(); ++item) {
    for (uint32_t index = 0; index < source[item]; ++index, ++total) {
      if (total < kCapacity)
        std::tie(target[2 * total], target[2 * total + 1]) = std::pair(item, index);
    }
  }
  if (primitive == GB_APPEND || primitive == GB_EXPAND)
    words[Arrays::kTotal] = static_cast<uint32_t>(total);
  for (size_t segment = 0; is_segmented(primitive) && segment < words[Arrays::kSegments];
       ++segment) {
    const Words own = source.subspan(second[segment], second[segment + 1] - second[segment]);
    if (primitive == GB_SEGMENTED_REDUCE) {
      target[segment] = std::reduce(own.begin(), own.end());
    } else {
      std::inclusive_scan(own.begin(), own.end(), target.begin() + second[segment]);
    }
  }
}

class Engine : public testing::Test {
 protected:
  static constexpr size_t kScratchWords = 8192;
  static constexpr size_t kPartWords = Arrays::kWords + kScratchWords;

  // An operation with its own part of the buffer, and what that should hold.
  struct Step {
    GbPrimitive primitive;
    std::unique_ptr<GbOperation, decltype(&gb_destroy)> operation;
    Words words;
    Words scratch;
    std::vector<uint32_t> expected;
    Arrays at;
  };

  Engine() {
    gpu_open(&gpu);
    gpu_allocate(&gpu, kPrimitives.size() * kPartWords * sizeof(uint32_t));
    memory = {static_cast<uint32_t*>(gpu.mapped), kPrimitives.size() * kPartWords};
    std::ranges::generate(memory, [&] { return below(UINT32_MAX); });
  }

  ~Engine() override {
    steps.clear();
    gpu_close(&gpu);
  }

  uint32_t below(uint32_t end) { return static_cast<uint32_t>(random() % end); }

  void create_all(bool count_on_device, std::span<const GbPrimitive> primitives = kPrimitives) {
    for (const GbPrimitive primitive : primitives) {
      const GbDescription description = description_of(primitive, count_on_device);
      GbOperation* operation = nullptr;
      ASSERT_EQ(gb_create(&gpu.handles, &test_kernels, &description, &operation, &error),
                GB_SUCCESS)
          << error.message;
      const Words part = memory.subspan(steps.size() * kPartWords, kPartWords);
      steps.push_back({primitive,
                       {operation, gb_destroy},
                       part.first(Arrays::kWords),
                       part.last(kScratchWords)});
      steps.back().expected.assign(part.begin(), part.begin() + Arrays::kWords);
      ASSERT_LE(gb_scratch_size(operation), steps.back().scratch.size_bytes());
    }
  }

  void move_arrays(Step& step) {
    step.at = {};
    step.at.source += below(32);
    step.at.second += below(32);
    step.at.second_target += below(32);
    step.at.target += step.primitive == GB_EXPAND ? 2 * below(16) : below(32);
    if (step.primitive == GB_SCAN && below(2) == 0) step.at.target = step.at.source;
  }

  void make_input(Step& step, uint32_t count) {
    const auto put = [&](size_t index, uint32_t word) {
      step.words[index] = step.expected[index] = word;
    };
    const uint32_t segments = count == 0 ? below(3) : 1 + below(count);
    put(Arrays::kCount, count);
    put(Arrays::kSegments, segments);
    const bool has_offsets = is_segmented(step.primitive);
    const bool repeats = step.primitive == GB_HISTOGRAM || step.primitive == GB_RUN_LENGTH;
    const uint32_t values = repeats ? kBins + 9 : UINT32_MAX;
    for (size_t index = 0; index < count; ++index) {
      put(step.at.source + index, below(step.primitive == GB_EXPAND ? 4 : values));
      if (!has_offsets) put(step.at.second + index, below(8));
    }
    std::vector<uint32_t> offsets(has_offsets ? segments + 1 : 0, count);
    for (size_t index = 0; index + 1 < offsets.size(); ++index)
      offsets[index] = index == 0 ? 0 : below(count + 1);
    std::ranges::sort(offsets);
    for (size_t index = 0; index < offsets.size(); ++index)
      put(step.at.second + index, offsets[index]);
    (step.primitive >= GB_SORT ? solve_keyed : solve)(step.primitive, step.expected, step.at);
  }

  [[nodiscard]] GbArguments arguments_of(const Step& step, bool count_on_device) const {
    const auto address = [&](size_t index) { return gpu_address(&gpu, &step.words[index]); };
    return {.source = address(step.at.source),
            .target = address(step.at.target),
            .total = address(Arrays::kTotal),
            .offsets = address(step.at.second),
            .flags = address(step.at.second),
            .scratch = gpu_address(&gpu, step.scratch.data()),
            .count = step.words[Arrays::kCount],
            .segments = is_segmented(step.primitive) ? step.words[Arrays::kSegments] : 0,
            .count_address = count_on_device ? address(Arrays::kCount) : 0,
            .segments_address = address(Arrays::kSegments),
            .payload = address(step.at.second),
            .target_payload = address(step.at.second_target),
            .keys = address(step.at.second),
            .run_keys = address(step.at.second_target),
            .run_starts = address(step.at.run_starts)};
  }

  void record_reset(const Step& step) {
    gpu_barrier(&gpu);
    ASSERT_EQ(gb_record_reset(step.operation.get(), gpu.commands,
                              gpu_address(&gpu, step.scratch.data()), &error),
              GB_SUCCESS);
  }

  void record(const Step& step, bool count_on_device) {
    const GbArguments arguments = arguments_of(step, count_on_device);
    gpu_barrier(&gpu);
    ASSERT_EQ(gb_record(step.operation.get(), gpu.commands, &arguments, &error), GB_SUCCESS)
        << error.message;
  }

  // Resets every step, and leaves one recording of them all.
  void prepare_replays(std::span<const GbPrimitive> primitives = kPrimitives) {
    ASSERT_NO_FATAL_FAILURE(create_all(true, primitives));
    gpu_begin(&gpu);
    for (const Step& step : steps) record_reset(step);
    gpu_end(&gpu);
    gpu_submit(&gpu);
    gpu_begin(&gpu);
    for (Step& step : steps) {
      move_arrays(step);
      record(step, true);
    }
    gpu_end(&gpu);
  }

  // Every word of each part is compared, so a write outside an output shows too.
  [[nodiscard]] testing::AssertionResult submit_and_compare() const {
    gpu_submit(&gpu);
    for (const Step& step : steps) {
      if (std::equal(step.expected.begin(), step.expected.end(), step.words.data())) continue;
      return testing::AssertionFailure()
             << "primitive " << step.primitive << " of " << step.expected[Arrays::kCount]
             << " inputs differs at word "
             << std::ranges::mismatch(step.words, step.expected).in1 - step.words.begin();
    }
    return testing::AssertionSuccess();
  }

  void replay_with_changing_counts(std::span<const GbPrimitive> primitives, int replays) {
    ASSERT_NO_FATAL_FAILURE(prepare_replays(primitives));
    for (int replay = 0; replay < replays; ++replay) {
      // Large counts are rare, so that slots lie unused for longer than run numbers take to repeat.
      for (Step& step : steps) make_input(step, below(below(300) == 0 ? kMostInputs + 1 : 200));
      ASSERT_TRUE(submit_and_compare()) << "in replay " << replay;
    }
  }

  Gpu gpu{};
  GbError error{};
  Words memory;
  std::vector<Step> steps;
  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): the tests repeat exactly
};

using Replays = Engine;

TEST_F(Replays, OneRecordingServesCountsThatChangeForEver) {
  replay_with_changing_counts(std::span(kPrimitives).first(GB_SORT), 40'000);
}

TEST_F(Replays, SortsHistogramsAndRunsDoToo) {
  replay_with_changing_counts(std::span(kPrimitives).subspan(GB_SORT), 4000);
}

TEST_F(Engine, NothingOfALargeRunIsLeftWhenItsNumberComesRound) {
  ASSERT_NO_FATAL_FAILURE(prepare_replays());
  const auto used_words = [&] {
    const Step& scan = steps.front();
    const Words state =
        scan.scratch.first(gb_scratch_size(scan.operation.get()) / sizeof(uint32_t));
    return std::ssize(state) - std::ranges::count(state, 0U);
  };
  for (int run = 0; run < 256; ++run) {
    for (Step& step : steps) make_input(step, run == 0 ? kMostInputs : 200);
    ASSERT_TRUE(submit_and_compare());
    ASSERT_TRUE(run > 0 || used_words() > 20);
  }
  EXPECT_LE(used_words(), 9) << "the counter, and the slots of two tiles";
}

TEST_F(Engine, ACountOverTheMaximumCountsAsTheMaximum) {
  ASSERT_NO_FATAL_FAILURE(prepare_replays());
  for (Step& step : steps) {
    make_input(step, kMostInputs);
    step.words[Arrays::kCount] = step.expected[Arrays::kCount] = UINT32_MAX;
  }
  EXPECT_TRUE(submit_and_compare());
}

TEST_F(Engine, AnyOffsetsAndCountsShareOneScratchAndTouchNothingElse) {
  ASSERT_NO_FATAL_FAILURE(create_all(false));
  for (uint32_t trial = 0; trial < 150; ++trial) {
    gpu_begin(&gpu);
    for (Step& step : steps) {
      step.scratch = steps.front().scratch;
      move_arrays(step);
      make_input(step, trial < 6 ? trial : below(trial % 4 == 0 ? kMostInputs + 1 : 300));
      record_reset(step);
      record(step, false);
    }
    gpu_end(&gpu);
    ASSERT_TRUE(submit_and_compare()) << "in trial " << trial;
  }
}

// A layer would allocate.
using Bare = Engine;

TEST_F(Bare, RecordingAllocatesNothing) {
  ASSERT_NO_FATAL_FAILURE(create_all(true));
  gpu_begin(&gpu);
  const size_t before = allocations;
  for (const Step& step : steps) {
    record_reset(step);
    record(step, true);
    const GbArguments none{};
    EXPECT_EQ(gb_record(step.operation.get(), gpu.commands, &none, &error),
              GB_ERROR_INVALID_ARGUMENT);
  }
  EXPECT_EQ(allocations, before);
}

TEST_F(Engine, CreatingSaysWhatIsWrong) {
  const auto refusal = [&](const GbDescription& description, GbResult result) {
    GbOperation* operation = nullptr;
    EXPECT_EQ(gb_create(&gpu.handles, &test_kernels, &description, &operation, &error), result);
    EXPECT_EQ(gb_create(&gpu.handles, &test_kernels, &description, &operation, nullptr), result);
    EXPECT_EQ(operation, nullptr);
    return std::string(error.message);
  };
  EXPECT_THAT(refusal({.type = GB_F32, .flags = GB_EXCLUSIVE}, GB_ERROR_NOT_COMPILED),
              HasSubstr(R"("primitive": "scan", "type": "f32", "op": "add", "mode": "exclusive")"));
  EXPECT_THAT(refusal({.max_count = UINT32_MAX}, GB_ERROR_INVALID_ARGUMENT),
              HasSubstr("max_count"));
  EXPECT_THAT(refusal({.flags = 1 << 20}, GB_ERROR_INVALID_ARGUMENT), HasSubstr("flags"));
  EXPECT_EQ(gb_create(nullptr, nullptr, nullptr, nullptr, &error), GB_ERROR_INVALID_ARGUMENT);
}

TEST_F(Engine, RecordingSaysWhatIsWrong) {
  const GbDescription aligned{.max_count = 100};
  GbOperation* scan = nullptr;
  ASSERT_EQ(gb_create(&gpu.handles, &test_kernels, &aligned, &scan, &error), GB_SUCCESS);
  gpu_begin(&gpu);
  const VkDeviceAddress at = gpu.address;
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<GbArguments, const char*>>{
           {{.source = at, .scratch = at}, "target is needed"},
           {{.source = at + 4, .target = at, .scratch = at}, "source must be a multiple of 16"},
           {{.source = at, .target = at, .scratch = at}, "GB_IN_PLACE"},
           {{.source = at, .target = at + 512}, "scratch"},
           {{.source = at, .target = at + 512, .scratch = at, .count = 101}, "over max_count"},
           {{.source = at, .target = at + 512, .scratch = at, .count_address = at},
            "GB_COUNT_ON_DEVICE"}}) {
    EXPECT_EQ(gb_record(scan, gpu.commands, &arguments, &error), GB_ERROR_INVALID_ARGUMENT);
    EXPECT_THAT(error.message, HasSubstr(message));
  }
  gb_destroy(scan);
}

TEST_F(Engine, KeysAreAsAlignedAsTheirValues) {
  const GbDescription aligned{.primitive = GB_REDUCE_BY_KEY, .max_count = 100, .capacity = 100};
  GbOperation* runs = nullptr;
  ASSERT_EQ(gb_create(&gpu.handles, &test_kernels, &aligned, &runs, &error), GB_SUCCESS)
      << error.message;
  gpu_begin(&gpu);
  GbArguments arguments{};
  arguments.source = arguments.scratch = arguments.total = arguments.run_keys = gpu.address;
  arguments.target = gpu.address + 512;
  arguments.keys = gpu.address + 4;
  EXPECT_EQ(gb_record(runs, gpu.commands, &arguments, &error), GB_ERROR_INVALID_ARGUMENT);
  EXPECT_THAT(error.message, HasSubstr("keys must be a multiple of 16"));
  gb_destroy(runs);
}

}  // namespace
