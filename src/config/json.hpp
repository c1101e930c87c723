// JSON as people write it, with errors that say where.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/numeric.hpp"

namespace gpubench {

using Json = nlohmann::ordered_json;

inline constexpr size_t kMostCases = 100'000;
inline constexpr uint64_t kLargestResultBytes = 512 * kMiB;

// Accepts comments and a byte-order mark. Throws InputError with the line and column of a syntax
// error, or for a key given twice, or for nesting or an object far beyond any real file's.
Json parse_json(std::string_view text, const std::string& file, uint64_t most_values = UINT64_MAX);

// Never throws on text that is not UTF-8, such as a driver's name may be.
std::string json_text(const Json& json, int indent = -1);

// A value, and the place where it was found.
class Node {
 public:
  Node(const Json& json, std::string file, std::string path = "")
      : json_(&json), file_(std::move(file)), path_(std::move(path)) {}

  [[nodiscard]] const Json& json() const { return *json_; }
  [[nodiscard]] const std::string& file() const { return file_; }
  // "FILE: PATH"
  [[nodiscard]] std::string place() const { return path_.empty() ? file_ : file_ + ": " + path_; }
  [[nodiscard]] Node child(const Json& value, std::string_view key) const;
  [[nodiscard]] Node element(size_t index) const;

  // The elements of a list, or else the value itself.
  [[nodiscard]] std::vector<Node> one_or_many() const;

  // "FILE: PATH: MESSAGE"
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void expected(std::string_view what) const;

 private:
  const Json* json_;
  std::string file_;
  std::string path_;
};

}  // namespace gpubench
