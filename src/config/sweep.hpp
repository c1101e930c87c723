#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "config/fields.hpp"
#include "plan/settings.hpp"

namespace gpubench {

// The values that one object of a config gives to parameters. Each may be a list, and so may a
// whole group such as "layout".
class Sweep {
 public:
  Sweep() = default;

  // Takes these parameters out of `fields`.
  Sweep(Fields& fields, const Parameters& parameters);

  // The values of `later` replace those of the same parameters.
  void override_with(const Sweep& later);

  // Every combination. `blamed` is named if there are more than `most`.
  [[nodiscard]] std::vector<Settings> combinations(size_t most, const Node& blamed) const;

  // Where a parameter's value was written.
  [[nodiscard]] std::optional<Node> origin(std::string_view name) const;

 private:
  struct Axis {
    Node origin;
    std::vector<Value> values;
  };
  using Axes = std::map<std::string_view, Axis>;

  struct Group {
    Node origin;
    std::vector<Axes> alternatives;
  };

  static Axes take_axes(Fields& fields, const Parameters& parameters);
  void take_group(Fields& fields, std::string_view name, const Parameters& members);

  Axes axes_;
  std::map<std::string_view, Group> groups_;
};

}  // namespace gpubench
