#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/json.hpp"

namespace gpubench {

// The members of an object, found by name in any letter case. What is never taken is unknown.
class Fields {
 public:
  explicit Fields(const Node& object);

  [[nodiscard]] std::optional<Node> take(std::string_view name);
  // The same, for a name that is not worth suggesting.
  [[nodiscard]] std::optional<Node> take_quietly(std::string_view name);
  // For a macro, whose own name, after any dot, must match in letter case too.
  [[nodiscard]] std::optional<Node> take_exactly(std::string_view name);
  [[nodiscard]] Node require(std::string_view name, std::string_view expected);

  // Fails on the first member that was not taken, and suggests one of the names asked for.
  void finish() const;

  [[nodiscard]] const Node& object() const { return object_; }

 private:
  struct Member {
    std::string key;
    Node node;
    bool taken = false;
  };

  Node object_;
  std::vector<Member> members_;
  std::vector<std::string> asked_;
  std::set<std::string> dotted_;
};

std::string read_string(const Node& node, std::string_view expected);
// A name that the user chooses, which appears in ids and tables.
std::string read_label(const Node& node);

// The index of the name that the node holds.
size_t read_name(const Node& node, std::span<const std::string_view> names);

}  // namespace gpubench
