#include "plan/parameter.hpp"

#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/amounts.hpp"
#include "base/fingerprint.hpp"
#include "base/overloaded.hpp"

namespace gpubench {
namespace {

std::string bound_text(uint64_t bound) {
  constexpr uint64_t kEasierAsPower = 1 << 16;
  if (bound >= kEasierAsPower && std::has_single_bit(bound)) {
    return fmt::format("2^{}", std::countr_zero(bound));
  }
  return count_text(bound);
}

std::string whole_text(const Whole& range) {
  std::string kind = range.power_of_two ? "a power of two" : "a whole number";
  if (range.multiple_of > 1) kind = fmt::format("a multiple of {}", range.multiple_of);
  return fmt::format("{} from {} to {}", kind, bound_text(range.least), bound_text(range.most));
}

std::string list_text(const std::vector<uint32_t>& counts) {
  constexpr size_t kLongestInFull = 8;
  if (counts.size() <= kLongestInFull) return fmt::format("{}", fmt::join(counts, "+"));
  return fmt::format("{}#{}", counts.size(), fingerprint_text(hash_of(counts)).substr(0, 8));
}

}  // namespace

std::string value_text(const Value& value) {
  return std::visit(Overloaded{[](const CountList& list) { return list_text(list.counts()); },
                               [](const FilePath& file) { return file.name; },
                               [](const auto& plain) { return fmt::format("{}", plain); }},
                    value);
}

std::string domain_text(const Domain& domain) {
  return std::visit(
      Overloaded{
          [](Flag) -> std::string { return "true or false"; },
          [](const Whole& range) { return whole_text(range); },
          [](Real range) { return fmt::format("a number from {} to {}", range.least, range.most); },
          [](const Choice& choice) {
            return fmt::format("one of {}", fmt::join(choice.names, ", "));
          },
          [](Counts) -> std::string { return "a list of whole numbers"; },
          [](Interval) -> std::string { return "the least and the greatest value, as [0, 3]"; },
          [](File) -> std::string { return "a file's path, relative to the config"; },
          [](NumberOrName kind) -> std::string {
            return kind.is_macro ? "one number or word" : "a name or a number";
          }},
      domain);
}

}  // namespace gpubench
