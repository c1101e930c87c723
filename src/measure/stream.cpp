#include "measure/stream.hpp"

#include <algorithm>
#include <array>

#include "model/planner.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

struct StreamShape {
  uint32_t group_size;
  uint32_t rows;  // quads a thread
};

struct Stream {
  BufferId buffer{};
  uint64_t quads = 0;
};

// The ports of one role that move the most bytes, largest first. The rest are single words.
std::array<Stream, 2> largest_streams(std::span<const Port> ports, Role role) {
  std::vector<Stream> streams;
  for (size_t index = 0; index < ports.size(); ++index) {
    if (ports[index].role != role) continue;
    streams.push_back({static_cast<BufferId>(index), ports[index].least_bytes / kQuadBytes});
  }
  std::ranges::stable_sort(streams, std::greater{}, &Stream::quads);
  streams.resize(2);
  return {streams[0], streams[1]};
}

Plan stream_plan(const DeviceInfo& device, std::span<const Port> ports, StreamShape shape) {
  constexpr uint64_t kQuadsPerLine = 8;
  const auto [first, second] = largest_streams(ports, Role::kInput);
  const Stream target = largest_streams(ports, Role::kOutput).front();
  const uint64_t read_quads = first.quads + second.quads;

  Planner planner(device, {}, ports.size());
  const uint64_t tile = uint64_t{planner.group_size(shape.group_size)} * shape.rows;
  const uint64_t groups =
      std::max<uint64_t>(divide_up(std::max(read_quads, target.quads), tile), 1);
  const auto share = [&](uint64_t quads) {
    return round_up(divide_up(quads, groups), kQuadsPerLine);
  };
  planner.define("ROWS", shape.rows);
  planner.define("READS", static_cast<uint64_t>(read_quads > 0));
  planner.define("WRITES", static_cast<uint64_t>(target.quads > 0));
  planner.dispatch({.label = "stream",
                    .source = "measure/stream.comp",
                    .groups = groups,
                    .arguments = {{"first", first.buffer},
                                  {"second", second.buffer},
                                  {"target", target.buffer},
                                  {"first_quads", first.quads},
                                  {"read_quads", read_quads},
                                  {"write_quads", target.quads},
                                  {"reads_per_group", share(read_quads)},
                                  {"writes_per_group", share(target.quads)},
                                  {"zero", uint64_t{0}}}});
  return std::move(planner).finish();
}

}  // namespace

std::vector<Plan> ceiling_plans(const DeviceInfo& device, std::span<const Port> ports) {
  using Shapes = std::vector<StreamShape>;
  const Shapes shapes = device.is_software()
                            ? Shapes{{64, 4}, {64, 16}}
                            : Shapes{{256, 1}, {512, 1}, {256, 2}, {256, 4}, {512, 4}, {256, 8}};
  std::vector<Plan> plans;
  plans.reserve(shapes.size());
  for (const StreamShape shape : shapes) plans.push_back(stream_plan(device, ports, shape));
  return plans;
}

Plan read_plan(const DeviceInfo& device, uint64_t bytes) {
  const std::array ports{Port{"evicted", Role::kInput, bytes, bytes}};
  return stream_plan(device, ports, {256, 4});
}

}  // namespace gpubench
