// Sorts and histograms, on the inputs and shapes that other implementations are known to get wrong.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/sandbox.hpp"
#include "support/random.hpp"

namespace gpubench {
namespace {

class Sorts : public OnEachDriver {};

// Every case also meets keys of all ones, NaNs and both zeros, and its last tile is partial.
TEST_P(Sorts, KeepTheirKeysAndTheirOrderWithEachFallbackForced) {
  expect_right(Sandbox(GetParam()),
               R"({"primitive": "sort", "size": 2501, "begin_bit": 20, "payload": "u32",
          "variants": {"variant": "adaptive", "merges": false, "withhold_every": 2, "odd_lanes_first": true}},
         {"primitive": "sort", "size": 2501, "keys": "few",
          "variants": {"variant": "adaptive", "merges": false, "odd_lanes_first": true}},
         {"primitive": "sort", "size": 2501, "type": "f64", "descending": true, "begin_bit": 29,
          "variants": {"variant": "adaptive", "merges": [false, true], "top_digits": 2}})",
               4);
}

INSTANTIATE_TEST_SUITE_P(Drivers, Sorts, testing::ValuesIn(all_drivers()), driver_name);

TEST(Sort, IsRightForDrawnBitsAndDistributions) {
  constexpr std::array kDistributions{"uniform",  "few",         "equal", "sorted",
                                      "reversed", "low-entropy", "depth"};
  std::vector<std::string> workloads;
  for (const std::string_view keys : kDistributions) {
    const Random random(workloads.size());
    const uint64_t begin = random.below(40, 0);
    workloads.push_back(fmt::format(
        R"({{"name": "{0}", "primitive": "sort", "keys": "{0}", "type": "u64", "size": {1}, "begin_bit": {2},
             "end_bit": {3}, "variants": {{"variant": "adaptive", "merges": [false, true], "digit_bits": 6}}}})",
        keys, 1 + random.below(3000, 1), begin, begin + 1 + random.below(24, 2)));
  }
  expect_right(Sandbox(), fmt::format("{}", fmt::join(workloads, ",")), 2 * workloads.size());
}

// With ties of at most 2 allowed, the sort has to start again.
TEST(Sort, IsRightByItsTopDigitsAndWhereThoseLeaveLongTies) {
  expect_right(Sandbox(), R"({"primitive": "sort", "size": 5001, "type": "u64", "payload": "u32",
      "keys": ["uniform", "depth", "reversed"], "count": "device",
      "variants": {"variant": "adaptive", "merges": false, "longest_tie": [2, 64]}})",
               6);
}

// A sample misses the few equal keys, whose tie is too long to rank. It may stay as it is only if
// they are all alike.
TEST(Sort, IsRightWhereOneLongTieHidesAmongScatteredKeys) {
  const Sandbox sandbox;
  for (const uint64_t low_bits : {0, 0xFF}) {
    std::string keys;
    for (uint64_t index = 0; index < 5001; ++index) {
      const uint64_t drawn = Random(1).bits(index);
      keys += fmt::format("{}\n", index % 100 == 0 ? ~(drawn & low_bits) : drawn);
    }
    sandbox.write("keys.csv", keys);
    expect_right(sandbox,
                 R"({"primitive": "sort", "type": "u64", "payload": "u32", "count": "device",
        "values": {"file": "keys.csv"},
        "variants": {"variant": "adaptive", "merges": false, "longest_tie": 20}})",
                 1);
  }
}

// NumPy is a judge that shares nothing with the program's own check.
TEST(Sort, AFileOfFloatsComesOutAsNumPySortsIt) {
  const Sandbox sandbox;
  sandbox.write("depths.csv",
                "\xEF\xBB\xBF"
                "depth\r\n2.5\r\n0\r\n-inf\r\n-0.0\r\n\r\n-1e-3\r\n0\r\ninf\r\n-7\r\n1e-40\r\n");
  const Outcome outcome = sandbox.run(
      R"({"primitive": "sort", "type": "f32", "values": {"file": "depths.csv"},
          "variants": ["bitonic", "count-scan-scatter", {"variant": "adaptive", "merges": [false, true]}]})",
      {"--dump-outputs", "out"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  const Outcome judged = sandbox.shell({SYSTEM_PYTHON, "-c", R"(
import numpy, pathlib
keys = numpy.array([2.5, 0, -numpy.inf, -0.0, -1e-3, 0, numpy.inf, -7, 1e-40], "f4")
wanted = numpy.sort(keys, kind="stable").tobytes()
print([numpy.load(each).tobytes() == wanted for each in pathlib.Path("out").rglob("*.npy")]))"});
  EXPECT_EQ(judged.out, "[True, True, True, True]\n") << judged.err;
}

TEST(Sort, RefusesBitsAndKeysThatDoNotGoTogether) {
  const Sandbox sandbox;
  sandbox.write("keys.txt", "3\n1\n");
  for (const auto& [keys, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("size": 9, "end_bit": 33)",
            "end_bit: found 33; expected at most the key's width, 32"},
           {R"("size": 9, "begin_bit": 8, "end_bit": 8)",
            "begin_bit: found 8; expected less than end_bit"},
           {R"("keys": "few", "values": {"file": "keys.txt"})",
            "keys: does not go with \"values\""}}) {
    expect_refusal(sandbox.run(fmt::format(R"({{"primitive": "sort", {}}})", keys)), message);
  }
}

// The few values out of order lie where the sample does not look.
TEST(Histogram, WindowsFollowInputsThatAreNearlyInOrder) {
  std::vector<uint32_t> values(40'001);
  for (uint32_t i = 0; i < values.size(); ++i) values[i] = i / 50;
  values.back() = 3;
  values[20] = 776;
  values[21] = 777;
  const Sandbox sandbox;
  sandbox.write("v.txt", fmt::format("{}", fmt::join(values, "\n")));
  const std::string rest = R"("primitive": "histogram", "bins": 777, "offset": [0, 3],
      "variants": {"variant": "windowed", "window_bins": 300, "follows": true})";
  expect_right(sandbox,
               fmt::format(R"({{"name": "file", "values": {{"file": "v.txt"}}, {0}}},
                              {{"size": 40001, "keys": ["reversed", "equal", "uniform"],
                                "count": "device", {0}}})",
                           rest),
               8);
}

TEST(Histogram, IsRightInOneWindowInSeveralAndWithACache) {
  expect_right(Sandbox(), R"({"primitive": "histogram", "size": 9001, "bins": 777, "offset": 3,
      "keys": ["sorted", "low-entropy"],
      "variants": [{"variant": "windowed", "window_bins": [100, 777]}, {"variant": "windowed", "caches": true, "parts": [1, 3]}]},
     {"primitive": "histogram", "size": 9001, "bins": "2^20", "keys": ["uniform", "sorted"],
      "variants": {"variant": "windowed", "parts": [1, 3]}})",
               12);
}

TEST(Pipelines, SplattingAgreesTwoWays) {
  const Sandbox sandbox;
  const Outcome outcome = sandbox.gpubench({"run", "splatting", "--set", "numbers.splat_count=700",
                                            "--set", "numbers.tiles_x=240", "--set", "budget_ms=0",
                                            "--set", "checked_runs=1", "-o", "result.json"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, testing::EndsWith("\n2 ok (1 of them unchecked)\n"));
}

TEST(Pipelines, ADryRunFindsAnOperationThatDoesNotFitItsBuffers) {
  const Sandbox sandbox;
  const auto dry_run = [&](std::string_view keys) {
    return sandbox.run(fmt::format(R"({{"primitive": "custom", "check": "none",
      "buffers": {{"in": {{"count": 9}}, "out": {{"count": 9, "role": "output"}}}},
      "variants": {{"variant": "v", "passes": [{{"source": "in", "target": "out", {}}}]}}}})",
                                   keys),
                       {"--dry-run"});
  };
  EXPECT_EQ(dry_run(R"("op": "histogram", "bins": 9)").code, 0);
  expect_refusal(dry_run(R"("op": "histogram", "bins": 10)"), "the operation needs 40");
  expect_refusal(dry_run(R"("op": "sort", "payload": "u32")"), "go together");
  expect_refusal(dry_run(R"("op": "sort", "end_bit": "30 + 3")"), "comes to 33");
}

TEST(Pipelines, RunsOfSortedKeysAreTheirHistogram) {
  const Sandbox sandbox;
  const auto workload = [](std::string_view lengths) {
    return fmt::format(R"({{"primitive": "custom", "check": {{"against": "counted"}},
      "buffers": {{"cells": {{"count": 3000, "fill": {{"min": 0, "max": 9}}}}, "ones": {{"count": 3000, "fill": 1}},
                  "counts": {{"count": 10, "role": "output"}}}},
      "variants": [
        {{"variant": "counted", "passes": [{{"op": "histogram", "source": "cells", "target": "counts"}}]}},
        {{"variant": "sorted", "scratch": {{"sorted": 12000, "keys": 40, "starts": 40, "total": 4}},
          "passes": [{{"op": "sort", "source": "cells", "target": "sorted", "end_bit": 4}},
                     {{{}, "run_keys": "keys", "target": "counts", "total": "total"}}]}}]}})",
                       lengths);
  };
  const Outcome outcome =
      sandbox.run(workload(R"("op": "run-length", "source": "sorted", "run_starts": "starts")"));
  EXPECT_THAT(outcome.out, HasSubstr("\n2 ok")) << outcome.err;
  expect_refusal(sandbox.run(workload(
                     R"("op": "reduce-by-key", "source": "ones", "keys": "keys", "size": 10)")),
                 "is also written by this operation");
}

}  // namespace
}  // namespace gpubench
