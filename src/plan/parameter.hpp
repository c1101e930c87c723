// A parameter is declared once. Config checking, `list` and `verify` all read the declaration.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gpubench {

// Shared, because a sweep copies its settings into every case.
class CountList {
 public:
  explicit CountList(std::vector<uint32_t> counts)
      : counts_(std::make_shared<const std::vector<uint32_t>>(std::move(counts))) {}

  [[nodiscard]] const std::vector<uint32_t>& counts() const { return *counts_; }
  bool operator==(const CountList& other) const {
    return counts_ == other.counts_ || *counts_ == *other.counts_;
  }

 private:
  std::shared_ptr<const std::vector<uint32_t>> counts_;
};

// Ids and results show only its name, so that they do not depend on where the config lies.
struct FilePath {
  std::filesystem::path path;
  std::string name;  // safe to print

  bool operator==(const FilePath&) const = default;
};

using Value = std::variant<bool, uint64_t, double, std::string, CountList, FilePath>;

// Short enough for an id: a long list of counts appears as its length and a hash.
std::string value_text(const Value& value);

struct Flag {};

struct Whole {
  uint64_t least = 0;
  uint64_t most = 0;
  uint64_t multiple_of = 1;
  bool power_of_two = false;
};

struct Real {
  double least = 0;
  double most = 0;
};

// An enum's names, in the order of its values.
struct Choice {
  std::vector<std::string_view> names;
};

struct Counts {};
struct File {};
// Two numbers, held as the text "LOW..HIGH".
struct Interval {};
// A whole number or else text. A macro's text is one number or word, so that it cannot add code.
struct NumberOrName {
  bool is_macro = false;
};

using Domain = std::variant<Flag, Whole, Real, Choice, Counts, File, Interval, NumberOrName>;

// What a value must be, as in "expected ...".
std::string domain_text(const Domain& domain);

// What a parameter says of a problem. One kernel serves all values of every role but the first.
enum class ParameterRole : uint8_t {
  kKind,    // what is computed, or how
  kSize,    // how large the input is: a report draws such problems as one curve
  kLayout,  // which pattern or distribution the counts follow: a short title leaves it out
  kData,    // anything else about the input, or where it comes from
};

struct Parameter {
  std::string_view name;  // "layout.items" is the key "items" of the object "layout"
  std::string_view help;
  Domain domain;
  std::optional<Value> fallback;
  std::vector<Value> samples;  // what `verify` tries; empty means every flag or choice
  std::vector<Value> tunings;  // what `tune` tries; empty for an option that is not about speed
  ParameterRole role = ParameterRole::kKind;
};

using Parameters = std::vector<const Parameter*>;

// A parameter whose value the code sees as a T.
template <class T>
struct Key : Parameter {};

template <class T>
Key<T> key_with_role(ParameterRole role, std::string_view name, std::string_view help,
                     const Domain& domain) {
  return {{.name = name, .help = help, .domain = domain, .role = role}};
}

// A literal whole number, for declarations.
inline Value whole(uint64_t number) { return number; }

template <class... Numbers>
std::vector<Value> wholes(Numbers... numbers) {
  return {whole(numbers)...};
}

}  // namespace gpubench
