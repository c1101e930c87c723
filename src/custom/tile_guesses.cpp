#include "custom/tile_guesses.hpp"

#include <algorithm>
#include <cmath>

#include "custom/scope.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kUsualTile = 256;
// A carry that replaces the last one, where it should add to it, is first wrong in the third
// stride.
constexpr uint64_t kStrides = 3;

double groups_at(const Formula& groups, Variables variables, uint64_t size) {
  variables["size"] = static_cast<double>(size);
  return std::ceil(groups.value(variables));
}

// A pass's tile is the largest size for which it has no more groups than for one input.
std::optional<uint64_t> tile_of(const Formula& groups, const Variables& variables) {
  const double fewest = groups_at(groups, variables, 1);
  uint64_t tile = 0;
  for (uint64_t step = kMostElements; step > 0; step /= 2) {
    if (groups_at(groups, variables, tile + step) <= fewest) tile += step;
  }
  return tile > 0 && tile < kMostElements ? std::optional(tile) : std::nullopt;
}

// The group's size is in the shader, but a macro or a constant usually sets it.
uint64_t likely_group_size(const Variables& variables) {
  uint64_t threads = kUsualTile;
  for (const auto& [name, value] : variables) {
    if (name != "size" && (value == 512 || value == 1024))
      threads = std::max(threads, static_cast<uint64_t>(value));
  }
  return threads;
}

// Where a pass's groups stop growing with the size, they stride over the input.
std::optional<uint64_t> striding_groups_of(const Formula& groups, const Variables& variables) {
  const double most = groups_at(groups, variables, kMostElements);
  if (most < 1 || most > UINT32_MAX || groups_at(groups, variables, kMostElements / 2) != most)
    return std::nullopt;
  return static_cast<uint64_t>(most);
}

}  // namespace

void guess_tiles(const CustomPasses& custom, const Variables& variables, Planner& planner) {
  constexpr uint64_t kLargestTile = 1 << 20;
  constexpr size_t kPassesOfTwoLevels = 3;
  const uint64_t threads = likely_group_size(variables);
  std::vector<uint64_t> tiles;
  for (const CustomPass& each : custom.passes) {
    const ShaderPass* pass = each.shader();
    if (pass == nullptr) continue;
    const std::optional<Formula>& formula = pass->groups.front();
    if (!formula) continue;
    const Variables own = with_macros(variables, pass->defines);
    if (const auto groups = striding_groups_of(*formula, own))
      planner.depth(kStrides * *groups * threads);
    if (const auto tile = tile_of(*formula, own)) tiles.push_back(*tile);
  }
  for (const uint64_t tile : tiles.empty() ? std::vector{kUsualTile} : tiles) {
    planner.edge(tile);
    planner.edge(tile * tile);  // where the tiles' totals fill a tile
  }
  if (tiles.empty()) return;
  const uint64_t tile = tiles.front();
  planner.tile_edges(tile);
  if (tile > kLargestTile || custom.passes.size() == 1) return;
  // A later pass takes the tiles' totals a group or a tile at a time.
  planner.depth(kStrides * tile * std::min(tile, threads));
  if (custom.passes.size() > kPassesOfTwoLevels) planner.depth(tile * tile * tile + tile);
}

}  // namespace gpubench
