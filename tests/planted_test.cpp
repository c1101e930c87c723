// Each check must reject a kernel that has been broken on purpose.
#include <fmt/format.h>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

struct PlantedFault {
  std::string name;
  std::string workload;
  std::string kernel;
  std::string original;
  std::string faulty;
  std::string reason;  // a regular expression
};

std::string workload_of(std::string_view primitive, std::string_view variant,
                        std::string_view rest) {
  return fmt::format(R"({{"primitive": "{}", "variants": "{}", {}}})", primitive, variant, rest);
}

std::vector<PlantedFault> expand_faults() {
  const std::string layout = R"("layout": {"counts": [5, 70, 0, 3], "rounds": 600})";
  const std::string naive = workload_of("expand", "naive-atomic", layout);
  const std::string kernel = "expand/naive_atomic.comp";
  const std::string write = "write_pair(first + index, uvec2(item, index));";
  return {
      {"ExpandDoesNothing", naive, kernel, "void main() {",
       "void main() { if (args.size > 0) return;",
       R"(pairs\[0\]: nothing written; 46,800 of 46,800)"},
      {"ExpandDropsAPair", naive, kernel, write, "if (item != 41 || index != 66) " + write,
       "item 41 is missing index 66"},
      {"ExpandDoublesAPairAndKeepsTheTotal", naive, kernel, "uvec2(item, index)",
       "uvec2(item, item == 41 && index == 66 ? 65 : index)",
       "index 65 of item 41 is doubled.*item 41 is missing index 66"},
      {"ExpandWritesAPairWithoutItsIndex", naive, kernel, write,
       "if (item == 41 && index == 2) Words(args.target).at[2 * (first + index)] = item; else " +
           write,
       "item 41 has no index written"},
      {"ExpandWritesPastTheTotal", naive, kernel, "  const uint count",
       "write_pair(args.capacity - 1, uvec2(0)); const uint count", "the output ends at 46800"},
      {"ExpandWritesPastTheCapacity",
       workload_of("expand", "naive-atomic", layout + R"(, "capacity": 46799)"),
       "expand/pairs.glsl", "slot < args.capacity", "slot <= args.capacity",
       "pairs: written past the end"},
      {"ExpandMisreportsTheTotal",
       workload_of("expand", "balanced", layout + R"(, "one_pass": false)"),
       "expand/balanced_jobs.comp", "] = counted(RESERVED_PAIRS)", "] = args.capacity",
       "total: expected 46800, found 58500"},
      {"ExpandBreaksTheOrder", workload_of("expand", "balanced", layout + R"(, "ordered": true)"),
       "expand/window.glsl",
       "const uint number =", "position ^= 1; const uint number =", "is out of order"},
  };
}

std::vector<PlantedFault> scan_faults() {
  const std::string size = R"("size": 10001, "group_size": 64)";
  const std::string scan = workload_of("scan", "single-pass", size);
  const std::string reduce = workload_of("reduce", "single-pass", size);
  const std::string main = "void main() {";
  const std::string nothing = "void main() { if (args.size > 0) return;";
  return {
      {"ScanDoesNothing", scan, "scan/single_pass.comp", main, nothing,
       R"(target\[0\]: .*nothing written; 10,001 of 10,001)"},
      {"ScanIsOffByOneAtATileEdge", workload_of("scan", "multi-level", size),
       "scan/multi_level.comp", "|| group_index() == 0", "|| position <= GROUP_SIZE",
       R"(target\[64\]: expected)"},
      {"ScanWritesPastTheEnd", scan, "scan/store_tile.glsl", "own.y, partial", "own.y + 1, partial",
       "target: written past the end"},
      {"ScanWritesPastItsScratch", workload_of("scan", "multi-level", size),
       "scan/multi_level.comp", "  if (gb_thread() == 0)",
       "Values(args.totals).at[args.group_count] = total; if (gb_thread() == 0)",
       "totals: written past the end"},
      {"ScanChangesItsInput", scan, "scan/single_pass.comp", main,
       main + "Values(args.source).at[7] = 0;", "source: an input, but the run changed it"},
      // After the first run the tiles go backwards, so that each finds the slots of the run before.
      {"ScanTrustsTheStateOfThePreviousRun", scan, "dispatch/tiles.glsl",
       "return s_ticket & TILE_MASK;",
       "const uint ticket = s_ticket; barrier(); s_ticket = 0; barrier(); "
       "return ticket <= TILE_MASK ? ticket : tile_count - 1 - (ticket & TILE_MASK);",
       "on a later run with a different input"},
      {"ReduceDoesNothing", reduce, "reduce/single_pass.comp", main, nothing, "nothing written"},
      {"ReduceIsOffByOneAtTheEnd", reduce, "reduce/single_pass.comp",
       "GROUP_SIZE, source_begin(), source_end()", "GROUP_SIZE, 0, source_end() - 1",
       R"(target\[0\]: expected)"},
      {"ReduceWritesPastTheEnd", reduce, "reduce/single_pass.comp", main,
       main + "Values(args.target).at[1] = 0;", "target: written past the end"},
      {"ReduceKeepsThePreviousTotal", workload_of("reduce", "tree", size), "reduce/tree.comp", main,
       main + "if (args.group_count > 1 && Values(args.target).at[group_index()] != 0) return;",
       "on a later run with a different input"},
      {"FloatSumDropsOneElementOfMillions",
       workload_of("reduce", "tree", R"("size": 4e6, "type": "f32", "max_groups": 16)"),
       "reduce/tree.comp", "      total = fold", "if (i != 3000000) total = fold", "expected"},
      {"SegmentedScanMissesAStart",
       workload_of("segmented-scan", "balanced",
                   R"("layout": {"counts": [40, 0, 9], "rounds": 999})"),
       "segmented/marks.glsl", "1u << position % 32", "uint(position != 89) << position % 32",
       R"(target\[89\]: expected)"},
      {"SegmentedReduceDropsACarry",
       workload_of("segmented-reduce", "balanced", R"("layout": {"counts": [4, 5000, 9]})"),
       "segmented/first_total.glsl", "fold_combine(carry, first_total)", "first_total",
       R"(target\[1\]: expected)"},
      {"SharedSegmentLosesItsEnd",
       workload_of(
           "segmented-reduce", "balanced",
           R"("layout": {"counts": [4, 5000, 9]}, "per_segment": true, "blocks_per_tile": 1)"),
       "segmented/sharing_reduce.comp", "tile + 1 == end_tile", "false",
       R"(target\[1\]: expected)"},
      {"StreamedReduceKeepsAStaleMark",
       workload_of("segmented-reduce", "balanced",
                   R"("layout": {"counts": [1, 0, 4], "rounds": 3000}, "blocks_per_tile": 4)"),
       "segmented/stream_reduce.comp", "s_slots[slot] = UNMARKED;", "", "expected"},
      {"LocalScanCountsInactiveLanes",
       workload_of("local-scan", "shared", R"("size": 300, "active": "scattered", "repeats": 2)"),
       "local_scan/repeat.comp", "= column_identity()", "= COLUMN(1)", "expected"},
  };
}

std::vector<PlantedFault> append_faults() {
  const std::string size = R"("size": 5000)";
  const std::string naive = workload_of("append", "naive-atomic", size);
  const std::string fill = "fill_slots(RESERVE(slots), slots, value);";
  return {
      {"AppendDropsAValue", naive, "append/classic.comp", fill,
       "if (RESERVE(0) == 0 && global_thread() >= 10) " + fill, "nothing written"},
      {"AppendDoublesAValueAndKeepsTheTotal",
       workload_of("append", "naive-atomic", size + R"(, "keep": 1)"), "append/classic.comp",
       "input_at(KEYS, global_thread())", "input_at(KEYS, max(global_thread(), 1))",
       "input 1 appears too often"},
      {"AppendKeepsTheWrongValue", naive, "append/classic.comp", "slots, value);",
       "slots, ~value);", "is no kept input"},
      {"AppendBreaksTheOrder", workload_of("append", "tiled", size + R"(, "ordered": true)"),
       "append/placement.glsl", "+ gb_lane();", "+ (gb_lane() ^ 1);", "expected"},
      {"AppendDispatchesTooFewGroups",
       workload_of("append", "tiled", size + R"(, "keep": 1, "indirect_groups_of": 64)"),
       "append/total.glsl", "divide_up(total, GROUPS_OF)", "total / GROUPS_OF",
       "dispatch x: expected 79, found 78"},
  };
}

std::vector<PlantedFault> sort_faults() {
  const auto sort = [](std::string_view rest) {
    return workload_of("sort", "adaptive", fmt::format(R"("size": 1500, {})", rest));
  };
  const auto by_top_digits = [](int longest_tie) {
    return workload_of("sort", "adaptive",
                       fmt::format(R"("size": 5000, "end_bit": 20, "merges": false,
        "digit_bits": 4, "top_digits": 3, "longest_tie": {})",
                                   longest_tie));
  };
  const std::string tiles = "sort/merge_tiles.comp";
  const std::string tie = "mix(is_less(probe, own), !is_less(own, probe), is_later)";
  const std::string reversed_tie = "mix(!is_less(own, probe), is_less(probe, own), is_later)";
  const std::string pairs = R"("payload": "u32", "keys": "few")";
  const std::string misordered = R"("merges": false, "odd_lanes_first": true)";
  const std::string check = "return ranks_are_stable();";
  return {
      {"SortIsNotStable", sort(pairs), tiles, tie, reversed_tie,
       "not stable: input [0-9]+ follows"},
      {"SortOfSomeBitsIsNotStable", sort(R"("end_bit": 5)"), tiles, tie, reversed_tie,
       "not stable: expected"},
      {"SortPartsTheTwoZeros", sort(R"("type": "f32")"), "sort/keys.glsl",
       "KeyFlags(key == SIGN_BIT)", "false", "zeros and NaNs.*not stable"},
      {"SortTakesSignedKeysAsUnsigned", sort(R"("type": "i32")"), "sort/keys.glsl",
       "FLOAT_KEYS + SIGNED_KEYS", "FLOAT_KEYS", "is out of order after"},
      {"SortIgnoresItsFirstBit", sort(R"("begin_bit": 24)"), "sort/keys.glsl", "args.low_mask",
       "~0u", "not stable"},
      {"SortChangesAKeyAndKeepsTheOrder", sort(R"("seed": 1)"), tiles, "[first + rank] = key;",
       "[first + rank] = key ^ uint(index == 700);", "expected [0-9]+ .*found"},
      {"SortTakesAKeyForItsPadding", sort(R"("payload": "u32")"), tiles,
       "(global_thread() >= input_size)", "(own == ~0u)", "zeros and NaNs"},
      {"SortLeavesAPayloadBehind", sort(pairs), tiles, "target_payload).at[first + rank]",
       "target_payload).at[index]", "whose payload is beside it"},
      {"SortTrustsTheOrderOfAtomics", sort(misordered + R"(, "payload": "u32")"), "sort/rank.glsl",
       check, "return true;", "target"},
      {"SortOfKeysTrustsTheOrderOfAtomics", sort(misordered), "sort/rank.glsl", check,
       "return true;", "target"},
      {"SortMiscountsALateTile", sort(R"("merges": false, "withhold_every": 2)"),
       "sort/look_back.glsl", "uint row = 0; row < ROWS", "uint row = 1; row < ROWS", "target"},
      {"SortBreaksTiesUnstably", by_top_digits(64), "sort/break_ties.comp", "is_less(own, before)",
       "!is_less(before, own)", "target"},
      {"SortLeavesALongTieOutOfOrder", by_top_digits(2), "sort/break_ties.comp", "has_long_tie, 1u",
       "has_long_tie, 0u", "target"},
      {"HistogramCountsAnInputPastTheLastBin",
       workload_of("histogram", "global-atomic", R"("size": 1500)"), "histogram/global_atomic.comp",
       "at[global_thread()]", "at[global_thread()] & 0xFFFFFF", "past the last bin.*expected"},
      {"HistogramDropsItsLastInputs", workload_of("histogram", "windowed", R"("size": 1501)"),
       "histogram/stream_keys.glsl", "first_tile == 0 &&", "first_tile == 9 &&",
       "target.[0-9]+.: expected"},
  };
}

std::vector<PlantedFault> run_faults() {
  const std::string layout = R"("layout": {"counts": [3, 2500, 1], "rounds": 4})";
  const std::string kernel = "runs/single_pass.comp";
  const std::string packing = "runs/packing.glsl";
  const std::string classic = workload_of("run-length", "flag-scan-scatter", layout);
  return {
      {"RunsDropACarry", workload_of("reduce-by-key", "single-pass", layout), kernel,
       "join_spans(before_tile, within_tile)",
       "join_spans(Span(before_tile.starts, 0), within_tile)", R"(target\[1\]: expected)"},
      {"RunsMisplaceAStart", workload_of("run-length", "single-pass", layout), packing,
       "element_at(tile, place_of(row * CHUNK_SIZE + i))", "place_of(row * CHUNK_SIZE + i)",
       R"(run_starts\[2\]: expected 2503)"},
      {"RunsWritePastTheCapacity",
       workload_of("run-length", "single-pass", layout + R"(, "capacity": 5)"), packing,
       "run - 1 < args.capacity", "run - 1 <= args.capacity", "target: written past the end"},
      {"RunsCompareOnlyTheLowBits", classic, "runs/keys.glsl", ".at[index];",
       ".at[index] & 0xFFFFFF;", "expected"},
      {"RunsEndWhereTheKeyPastTheEndDiffers", classic, "runs/keys.glsl", "|| index == input_size",
       "|| (index == input_size && key_at(index) != key_at(index - 1))",
       "keys that differ in one bit"},
  };
}

class Planted : public testing::TestWithParam<PlantedFault> {};

TEST_P(Planted, FaultIsCaught) {
  const PlantedFault& fault = GetParam();
  Sandbox sandbox;
  sandbox.plant(fault.kernel, fault.original, fault.faulty);
  const Outcome outcome = sandbox.run(fault.workload);
  ASSERT_EQ(outcome.code, 3) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("wrong"));
  const Json result = sandbox.cases().at(0);
  EXPECT_EQ(result.at("status"), "wrong");
  EXPECT_THAT(result.at("reason").get<std::string>(), testing::ContainsRegex(fault.reason));
  EXPECT_THAT(result.dump(), Not(HasSubstr("_ns\"")));
}

std::string fault_name(const testing::TestParamInfo<PlantedFault>& info) { return info.param.name; }

INSTANTIATE_TEST_SUITE_P(Expand, Planted, testing::ValuesIn(expand_faults()), fault_name);
INSTANTIATE_TEST_SUITE_P(Scan, Planted, testing::ValuesIn(scan_faults()), fault_name);
INSTANTIATE_TEST_SUITE_P(Append, Planted, testing::ValuesIn(append_faults()), fault_name);
INSTANTIATE_TEST_SUITE_P(Sort, Planted, testing::ValuesIn(sort_faults()), fault_name);
INSTANTIATE_TEST_SUITE_P(Runs, Planted, testing::ValuesIn(run_faults()), fault_name);

void expect_all_wrong(const Sandbox& sandbox, std::string_view primitive) {
  const Outcome outcome = sandbox.run(fmt::format(
      R"({{"primitive": "{0}", "variants": "single-pass", "size": 40000, "group_size": 64,
           "type": ["u32", "i32", "u64"], "op": ["add", "mul", "min", "max", "and", "or", "xor"]}},
         {{"primitive": "{0}", "variants": "single-pass", "size": 40000, "group_size": 64,
           "type": ["f32", "f64"], "op": ["add", "mul", "min", "max"]}})",
      primitive));
  EXPECT_EQ(outcome.code, 3) << outcome.err;
  const Json cases = sandbox.cases();
  EXPECT_EQ(cases.size(), 29U);
  for (const Json& each : cases) EXPECT_EQ(each.at("status"), "wrong") << each.at("id");
}

TEST(PlantedCarry, DroppedFromOneMiddleTileIsCaughtForEveryTypeAndOperator) {
  Sandbox sandbox;
  sandbox.plant("scan/single_pass.comp", "  store_scanned_tile(",
                "if (index == tile_count / 2) carry = fold_identity(); store_scanned_tile(");
  expect_all_wrong(sandbox, "scan");
}

TEST(PlantedCarry, VerifyMovesTheElementThatDecidesAReduction) {
  Sandbox sandbox;
  sandbox.plant("reduce/tree.comp", "live > 0 ?", "live > 0 && group_index() != 1 ?");
  for (const std::string op : {"add", "mul", "min", "max", "and", "or", "xor"}) {
    sandbox.write("config.json", fmt::format(R"({{"workloads": [{{"primitive": "reduce", "size": 1,
        "type": "u32", "op": "{}", "variants": {{"variant": "tree", "group_size": 32,
        "max_groups": 8, "finish": "gpu", "max_groups_x": 9}}}}]}})",
                                             op));
    EXPECT_EQ(
        sandbox.gpubench({"verify", "config.json", "--filter", "size=(25[567]|102[345])"}).code, 3)
        << op;
  }
}

TEST(PlantedFaults, LeaveTheOtherVariantsTheirTimes) {
  Sandbox sandbox;
  sandbox.plant("scan/multi_level.comp", "void main() {",
                "void main() { Values(args.source).at[7] = 0;");
  EXPECT_EQ(sandbox.run(R"({"primitive": "scan", "size": 5000})").code, 3);
  for (const Json& each : sandbox.cases()) {
    EXPECT_EQ(each.contains("median_ns"), each.at("variant") != "multi-level") << each.at("id");
  }
}

}  // namespace
}  // namespace gpubench
