// Counts and values from users' files.
#include <regex>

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
  return parse_numbers<T>(text, {.path = name, .table = {column}, .most_numbers = 1000}).numbers;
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
  EXPECT_EQ(numbers_in("# count id\n5 1\n0 2\n1200 3\n", "count"), counts);
  EXPECT_EQ(numbers_in("[5, 0,\n 1200]", {}, "f.JSON"), counts);
  EXPECT_EQ(numbers_in(bytes_of(counts), {}, "f.bin"), counts);
  EXPECT_EQ(numbers_in("0X5\n0x0\n+0x04b0\n"), counts);
  EXPECT_EQ(numbers_in<float>("0x10\n-0x1.8p1\n"), (std::vector{16.0F, -3.0F}));
  EXPECT_THAT(refusal_of<float>("0x3F800000\n"), HasSubstr("the bits of a float"));
  EXPECT_EQ(numbers_in<float>("x;y\n1;-0,5\n2;2,25\n", "y"), (std::vector{-0.5F, 2.25F}));
}

TEST(DataFile, ABadNumberIsRefusedWithItsLine) {
  for (const std::string bad :
       {"-1", "2.5", "4294967296", "1e30", "many", "#REF!", "1.000", "5 m"}) {
    EXPECT_THAT(refusal_of("count\n1\n\n" + bad + "\n2\n"),
                AllOf(HasSubstr("f.csv: line 4"), HasSubstr(bad)));
  }
  for (const std::string spoilt : {"about 5", "n=5", "５４０"})
    EXPECT_THAT(refusal_of("count\n" + spoilt + "\n2\n"), HasSubstr("line 2"));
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

// Files as the real program reads them.
class CountsFile : public testing::Test {
 protected:
  // Runs a layout for each entry, which is a file's contents and further keys.
  using Entry = std::pair<std::string, std::string>;
  [[nodiscard]] Outcome run(const std::vector<Entry>& entries, const std::string& extension,
                            const Arguments& more = {}) const {
    std::vector<std::string> layouts;
    for (const auto& [contents, keys] : entries) {
      const std::string name = fmt::format("{}{}", layouts.size(), extension);
      sandbox.write(name, contents);
      layouts.push_back(
          fmt::format(R"({{"file": "{}"{}{}}})", name, keys.empty() ? "" : ",", keys));
    }
    return sandbox.run(
        fmt::format(R"({{"primitive": "expand", "variants": "naive-atomic", "layout": [{}]}})",
                    fmt::join(layouts, ",")),
        more);
  }

  // Each entry must be the very input that these counts are.
  void expect_counts(const Counts& counts, std::vector<Entry> entries,
                     const std::string& extension = ".csv") {
    entries.emplace_back(fmt::format("{}", counts), R"("format": "json")");
    const Outcome outcome = run(entries, extension);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    const Json cases = sandbox.cases();
    ASSERT_EQ(cases.size(), entries.size());
    for (const Json& each : cases) {
      EXPECT_EQ(each.at("input_fingerprint"), cases.back().at("input_fingerprint"))
          << each.at("description");
    }
    table = std::regex_replace(outcome.out, std::regex("\\s+"), " ");
  }

  void expect_refused(const Entry& entry, const std::string& message,
                      const std::string& extension = ".csv") const {
    SCOPED_TRACE(entry.first);
    expect_refusal(run({entry}, extension, {"--dry-run"}), message);
  }

  const Counts four{540, 0, 29, 8};
  Sandbox sandbox;
  std::string table;
};

TEST_F(CountsFile, ADoubtfulFirstRowIsRefusedUntilHeaderSettlesIt) {
  const std::string rows = "m1,540\nm2,0\nm3,29\nm4,8\n";
  const std::string header = R"("header": true)";
  const std::string none = R"("header": false)";
  std::vector<Entry> settled{{"name,2024\n" + rows, header},
                             {"Name,7\n" + rows, header},
                             {"A title\nname,7\n" + rows, header},
                             {"# seed,42\n" + rows, header},
                             {"#1 mesh,540\nb,0\nc,29\nd,8\n", none},
                             {"#ff0000,540\n#00ff00,0\n#0000ff,29\n#000000,8\n", none},
                             {"rock,540\nm2,0\nm3,29\nm4,8\n", none}};
  for (const auto& [contents, keys] : settled) expect_refused({contents, ""}, "a header or data");
  for (const std::string spoilt : {"540 px", "540px", "~540", "$540"}) {
    expect_refused({spoilt + "\n0\n29\n", ""}, "line 1: found \"" + spoilt);
    expect_refused({spoilt + "\n0\n29\n", none}, "line 1: found \"" + spoilt);
  }
  expect_refused({"0,1\n7,540\n7,0\n", R"("column": 2)"}, "a header or data");
  settled.insert(settled.end(), {{"0\n540\n0\n29\n8\n", header},
                                 {"2024 counts\n540\n0\n29\n8\n", header},
                                 {"name,count\n" + rows, header},
                                 {"# exported\nn,7\nrock,540\nb,0\nc,29\nd,8\n", header},
                                 {"# name,count\n" + rows, header},
                                 {"name,2024\n" + rows, R"("column": "2024")"}});
  expect_counts(four, settled);
}

TEST_F(CountsFile, TheTableSaysWhichColumnWasReadAndWhatWasSkipped) {
  expect_counts(four, {{"Frame 12\n\nname,count\na,540\n# gone\nb,0\nc,29\nd,8\n", ""},
                       {",0\n0,540\n1,0\n2,29\n3,8\n", ""},
                       {"a,540\ntotal,0\nc,29\nsum,8\n", ""},
                       {",count\n0,540\n1,0\n2,29\n3,8\n", ""},
                       {"name,n\n\"#1\",540\nb,0\nc,29\nd,8\n", ""}});
  EXPECT_THAT(table, AllOf(HasSubstr(R"(from 0.csv (column 2 "count"; skipped lines 1, 3, 5))"),
                           HasSubstr(R"(from 1.csv (column 2 "0"; skipped line 1))"),
                           HasSubstr("from 2.csv (column 2; no line skipped)")));
}

TEST_F(CountsFile, ARowThatSumsUpOthersIsDoubtfulInAnyLanguage) {
  std::vector<Entry> settled;
  for (const char* const rows :
       {"a;540\nb;0\nc;29\nd;8\nSumme;577\n", "合計;577\na;540\nb;0\nc;29\nd;8\n",
        "a;540\nb;0\nИтого;577\nc;29\nd;8\n"}) {
    const std::string contents = std::string("name;n\n") + rows;
    expect_refused({contents, ""}, "row of totals");
    expect_refused({contents, R"("header": true)"}, "row of totals");
    settled.emplace_back(contents, R"("totals": true)");
  }
  expect_counts(four, settled);
  EXPECT_THAT(table, HasSubstr("skipped lines 1, 6"));
  expect_refused({"n,c\na,1\nb,5\n", R"("totals": true)"}, "no row is the sum");

  const std::string subtotals = "n,c\na,1\nb,2\nA,3\nc,3\nd,9\nB,12\nall,15\n";
  const std::string statistics = "n,c\na,1\nb,2\nc,3\nd,9\nall,15\nmost,9\n";
  expect_refused({subtotals, ""}, "line 4: looks like a row of totals");
  expect_refused({statistics, ""}, "line 6: looks like a row of totals");
  expect_counts({1, 2, 3, 9},
                {{subtotals, R"("totals": true)"}, {statistics, R"("totals": true)"}});
  expect_counts({1, 2, 3}, {{"n,c\na,1\nb,2\nc,3\n", R"("totals": false)"}, {"1\n2\n3\n", ""}});
}

TEST_F(CountsFile, RawBytesThatLookLikeSomethingElseAreRefused) {
  const std::string wide = bytes_of(std::vector<uint64_t>{540, 0, 29, 8});
  std::string utf16;
  for (const char letter : std::string("540\r\n29\r\n1")) utf16 += {letter, '\0'};
  for (const std::string keys : {"", R"("format": "binary")"}) {
    expect_refused({wide, keys}, R"("binary64")", ".bin");
    expect_refused({"540\n299\n", keys}, "looks like text", ".bin");
    expect_refused({"\xFF\xFE" + utf16, keys}, "is UTF-16");
    expect_refused({utf16, keys}, "is UTF-16");
    expect_refused({"PK\x03\x04" + wide, keys}, "archive");
  }
  expect_counts(four, {{wide, R"("format": "binary64")"}, {bytes_of(four), ""}}, ".bin");
  expect_counts({540, 0, 0, 0, 29, 0, 8, 0}, {{wide, R"("format": "binary32")"}}, ".bin");
  EXPECT_THAT(refusal_of<float>(bytes_of(std::vector{1.5, -7.0}), {}, "f.bin"),
              HasSubstr("binary64"));
}

std::string npy_file(std::string_view type, std::string_view shape, const std::string& data,
                     std::string_view by_column = "False", char version = 1) {
  const std::string header = fmt::format(
      "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}   \n", type, by_column, shape);
  return std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + header + data;
}

template <class T>
std::string npy_of(const std::string& type, bool big_endian = false) {
  std::string data =
      bytes_of(big_endian ? std::vector<T>{8, 29, 0, 100} : std::vector<T>{100, 0, 29, 8});
  if (big_endian) std::ranges::reverse(data);
  return npy_file(fmt::format("{}{}{}", big_endian ? '>' : '<', type, sizeof(T)), "4,", data);
}

TEST_F(CountsFile, NumPyIsKnownByItsSignatureInEveryType) {
  const std::string list = bytes_of(Counts{100, 0, 29, 8});
  std::vector<Entry> entries{
      {npy_file("<f2", "4,", bytes_of(std::vector<uint16_t>{0x5640, 0, 0x4F40, 0x4800})), ""},
      {npy_file("<u4", "4, 1", list, "False", 2), R"("format": "binary")"},
      {npy_file("<u4", "4,", list, "False", 3), R"("format": "text")"},
      {npy_file("<u4", "5,", bytes_of(Counts{0, 100, 100, 129, 137})), R"("offsets": true)"},
      {npy_file("<u4", "4, 2", bytes_of(Counts{1, 100, 1, 0, 1, 29, 1, 8})), R"("column": 2)"},
      {npy_file("<u4", "4, 2", bytes_of(Counts{1, 1, 1, 1}) + list, "True"), R"("column": 2)"}};
  for (const std::string& file :
       {npy_of<uint8_t>("u"), npy_of<int8_t>("i"), npy_of<uint16_t>("u"),
        npy_of<int16_t>("i", true), npy_of<int32_t>("i"), npy_of<uint64_t>("u", true),
        npy_of<int64_t>("i"), npy_of<float>("f"), npy_of<double>("f", true),
        npy_of<long double>("f")}) {
    entries.emplace_back(file, "");
  }
  expect_counts({100, 0, 29, 8}, entries, ".bin");
  EXPECT_THAT(table, HasSubstr("from 0.bin (NumPy f16)"));

  expect_refused({npy_file("<i2", "1,", "\xFE\xFF"), ""}, "index 0: found -2");
  expect_refused({npy_file("<f4", "1,", bytes_of(std::vector{2.5F})), ""}, "found 2.5");
  expect_refused({npy_file("<u4", "5,", list), ""}, "has 16 bytes of data");
  expect_refused({npy_file("<u4", "4611686018427387908,", list), ""}, "has 16 bytes of data");
  expect_refused({npy_file("<u4", "2, 2", list), ""}, "has the shape (2,2)");
  expect_refused({npy_file("<c8", "2,", list), ""}, "integers or floats");
  expect_refused({npy_file("<u4", "4,", list).substr(0, 30), ""}, "cut short");
}

TEST_F(CountsFile, MatrixMarketGivesTheLengthsOfTheRows) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  const std::string lower = "\n% a comment\n4 4 3\n1 1 2\n3 1 2\n4 1 2\n";
  expect_counts({3, 0, 1, 1},
                {{banner + "real symmetric" + lower, ""},
                 {banner + "integer skew-symmetric" + lower, R"("format": "binary")"},
                 {banner + "complex hermitian\n4 4 3\n1 1 2 0\n1 3 2 1\n1 4 2 1\n", ""},
                 {"\uFEFF%%matrixmarket MATRIX Coordinate Pattern General\r\n\r\n4 9 5\r\n4\t9\r\n"
                  " 1  1\r\n3 2\r\n1 2\r\n1 3",
                  ""}});
  EXPECT_THAT(table, HasSubstr("(Matrix Market rows, with both triangles)"));

  const std::string general = banner + "pattern general\n";
  expect_refused({general + "2 2 2\n1 1\n", ""}, "ends after 1 of its 2 entries");
  expect_refused({general + "2 2 1\n1 1\n2 2\n", ""}, "line 4: is past");
  expect_refused({general + "2 2 1\n0 1\n", ""},
                 R"(line 3: found "0"; expected a row from 1 to 2)");
  expect_refused({general + "999999999999 2 0\n", ""}, "a number of rows");
  expect_refused({general + "2 2 0\n", R"("offsets": true)"}, R"(without "offsets")");
  expect_refused({banner + "pattern symmetric\n2 2 2\n2 1\n1 2\n", ""}, "one triangle");
  expect_refused({"%%MatrixMarket matrix array real general\n1 1\n5\n", ""}, "dense");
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
  EXPECT_THAT(sandbox.cases().at(0).value("description", ""),
              HasSubstr("from values.txt (column 1"));
  expect_refusal(sandbox.run(workload, {"--set", "size=4"}), "holds 3 values");
  const Json fingerprint = sandbox.cases().at(0).at("input_fingerprint");
  sandbox.write("values.npy", npy_file("<f8", "3,", bytes_of(std::vector{0.5, -7.0, 1e3})));
  ASSERT_EQ(sandbox.run(workload, {"--set", "values.file=values.npy"}).code, 0);
  EXPECT_EQ(sandbox.cases().at(0).at("input_fingerprint"), fingerprint);
  expect_refusal(sandbox.run(workload, {"--set", "values.file=values.npy", "--set", "type=u32"}),
                 R"(The file holds f64, which is not the workload's "type")");
  sandbox.plant("reduce/tree.comp", "void main() {", "void main() { if (args.size > 0) return;");
  EXPECT_THAT(sandbox.run(workload).out, HasSubstr("expected 993.5"));
}

}  // namespace
}  // namespace gpubench
