// Counts and values from users' files.
#include <fmt/ranges.h>

#include "datafile/number_file.hpp"
#include "harness/property.hpp"
#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

using Counts = std::vector<uint32_t>;

template <class T = uint32_t>
std::vector<T> numbers_in(std::string_view text, const ColumnChoice& column = {},
                          const char* name = "f.csv") {
  return parse_numbers<T>(text, {.path = name, .column = column, .most_numbers = 1000});
}

template <class T = uint32_t>
std::string refusal_of(std::string_view text, const ColumnChoice& column = {},
                       const char* name = "f.csv") {
  try {
    return fmt::format("read as {}", numbers_in<T>(text, column, name));
  } catch (const InputError& error) {
    return error.what();
  }
}

template <class T>
std::string bytes_of(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

TEST(DataFile, ReadsTheSameAsPeopleAndSpreadsheetsSaveIt) {
  const Counts counts{5, 0, 1200};
  for (const char* text : {"5\n0\n1200", "\uFEFF5\r\n\r\n0\r\n1200\r\n", "5 0 1200", "5, 0, 1200\n",
                           "Meshlets per instance\n\ncount\n5\n0\n1200\n",
                           "# exported\n5.0\n0\n1.2e3\n", "name;count\na;5\nb;0\nc;1 200\n;\n",
                           "\"name\",\"count\"\n\"a,b\",\"5\"\nb,0\nc,\"1,200\"\n",
                           "name\tcount\na b\t5\nc\t0\nd\t0x4B0\n"}) {
    EXPECT_EQ(numbers_in(text), counts) << text;
  }
  const char* const capture = "Element, Count, Offset\n0, 5, 9\n1, 0, 9\n2, 1200, 9\n";
  EXPECT_EQ(numbers_in(capture, "COUNT"), counts);
  EXPECT_EQ(numbers_in(capture, uint64_t{2}), counts);
  EXPECT_EQ(numbers_in("[5, 0,\n 1200]", {}, "f.JSON"), counts);
  EXPECT_EQ(numbers_in(bytes_of(counts), {}, "f.bin"), counts);
  EXPECT_EQ(numbers_in<float>("x;y\n1;-0,5\n2;2,25\n", "y"), (std::vector{-0.5F, 2.25F}));
}

TEST(DataFile, ABadNumberIsRefusedWithItsLine) {
  for (const std::string bad : {"-1", "2.5", "4294967296", "1e30", "many", "#REF!", "1.000"}) {
    EXPECT_THAT(refusal_of("count\n1\n\n" + bad + "\n2\n"),
                AllOf(HasSubstr("f.csv: line 4"), HasSubstr(bad)));
  }
  EXPECT_THAT(refusal_of("-1\n2\n"), HasSubstr("line 1")) << "it is no title";
  for (const std::string spoilt : {"", "about 5"}) {
    EXPECT_THAT(refusal_of("name,n\na," + spoilt + "\nb,2\n"), HasSubstr("line 2"))
        << "it is no header";
  }
  EXPECT_THAT(refusal_of("[1,\n-2]", {}, "f.json"), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of<float>("1\nnan\n"), HasSubstr("finite"));
}

TEST(DataFile, WhatIsAmbiguousIsRefusedWithItsCause) {
  EXPECT_THAT(refusal_of("a,b\n1,2\n3,4\n"), HasSubstr("choose one by name or number"));
  EXPECT_THAT(refusal_of("a,b\n1,2\n", "c"), HasSubstr("the header has a, b"));
  EXPECT_THAT(refusal_of("name,n\na,1\nb,2\nTotal,3\n"), HasSubstr("row of totals"));
  EXPECT_THAT(refusal_of("name,n\na,1\nb,2\n,3\n"), HasSubstr("row of totals"));
  EXPECT_THAT(refusal_of("name,n\n#1 rock,1\nb,2\n"),
              HasSubstr("line 2: may be a comment or data"));
  EXPECT_THAT(refusal_of("name,n\na,1\nb,2,500\n"), HasSubstr("has 3 columns"));
  EXPECT_THAT(refusal_of(bytes_of(Counts{1, 2})), HasSubstr("not UTF-8"));
  EXPECT_THAT(refusal_of("12345", {}, "f.bin"), HasSubstr("a multiple of 4"));
  EXPECT_THAT(refusal_of("count\n"), HasSubstr("holds no numbers"));
}

RC_GTEST_PROP(DataFile, AnyTableGivesBackItsColumn, ()) {
  const auto counts = *rc::gen::nonEmpty<Counts>();
  const char separator = *rc::gen::element(',', ';', '\t', '|');
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\n\n");
  const std::string quote = *rc::gen::element<std::string>("", "\"");
  std::string text = *rc::gen::element<std::string>("", "\xEF\xBB\xBF", "A title" + line_end);
  text += fmt::format("id{}count{}", separator, line_end);
  for (const uint32_t count : counts)
    text += fmt::format("7{0}{1}{2}{1}{3}", separator, quote, count, line_end);
  RC_ASSERT(numbers_in(text, "count") == counts);
}

TEST(LayoutFile, CountsAndOffsetsGiveTheSameWorkAsAPattern) {
  const Sandbox sandbox;
  sandbox.write("data/counts.csv", "count\n5\n0\n70\n5\n");
  sandbox.write("data/rows.bin", bytes_of(std::vector<uint64_t>{0, 5, 5, 75, 80}));
  const Outcome outcome = sandbox.run(R"({"primitive": "expand", "variants": "balanced", "layout": [
      {"counts": [5, 0, 70, 5]}, {"file": "data/counts.csv"},
      {"file": "data/rows.bin", "format": "binary64", "offsets": true}]})");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("4 items, total 80, mean 20.0, max 70, 25% zeros"));
  const Json cases = sandbox.cases();
  ASSERT_EQ(cases.size(), 3U);
  for (const Json& each : cases)
    EXPECT_EQ(each.at("input_fingerprint"), cases[0].at("input_fingerprint"));
}

TEST(LayoutFile, FallingOffsetsAndATotalThatWouldWrapAreRefused) {
  const Sandbox sandbox;
  const std::string workload = R"({"primitive": "expand", "layout": {"file": "f.txt"}})";
  sandbox.write("f.txt", "0\n9\n8\n");
  expect_refusal(sandbox.run(workload, {"--set", "layout.offsets=true"}), "offsets never fall");
  sandbox.write("f.txt", "2^30\n2^30\n2^30\n2^30\n1\n");
  expect_refusal(sandbox.run(workload), "add up to more than the limit");
}

TEST(ValueFile, ItsValuesAreWhatTheKernelGets) {
  Sandbox sandbox;
  sandbox.write("values.txt", "0.5\n-7\n1e3\n");
  const std::string workload =
      R"({"primitive": "reduce", "type": "f32", "variants": "tree", "values": {"file": "values.txt"}})";
  ASSERT_EQ(sandbox.run(workload).code, 0);
  EXPECT_EQ(sandbox.cases().at(0).at("items"), 3);
  expect_refusal(sandbox.run(workload, {"--set", "size=4"}), "holds 3 values");
  sandbox.plant("reduce/tree.comp", "void main() {", "void main() { if (args.size > 0) return;");
  EXPECT_THAT(sandbox.run(workload).out, HasSubstr("expected 993.5"));
}

}  // namespace
}  // namespace gpubench
