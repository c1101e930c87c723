#include "primitives/inputs/parameters.hpp"

#include <set>

namespace gpubench {

SkipReason keeps_no_order(const Settings& settings) {
  return settings.get(kOrdered) ? SkipReason("this technique cannot keep the order") : std::nullopt;
}

std::vector<uint64_t> sizes_around(std::span<const uint64_t> edges) {
  std::set<uint64_t> sorted{1};
  for (const uint64_t edge : edges) sorted.insert({edge - 1, edge, edge + 1});
  sorted.erase(0);
  std::vector<uint64_t> sizes(sorted.begin(), sorted.end());
  sizes.push_back(0);
  return sizes;
}

std::vector<Settings> awkward_sizes(std::span<const uint64_t> edges) {
  std::vector<Settings> inputs;
  for (const uint64_t size : sizes_around(edges)) inputs.emplace_back().set(kSize, size);
  return inputs;
}

}  // namespace gpubench
