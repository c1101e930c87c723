#include "measure/stream.hpp"

#include <algorithm>
#include <array>

#include "base/numeric.hpp"
#include "plan/planner.hpp"

namespace gpubench {
namespace {

struct StreamShape {
  uint32_t group_size;
  uint32_t rows;  // quads a thread
};

// In their order. Only so many of each role fit in the push constants, and a ceiling that leaves
// some out is the harder to reach.
std::vector<size_t> largest_ports(std::span<const Port> ports, Role role) {
  constexpr size_t kMostStreams = 4;
  std::vector<size_t> indices;
  for (size_t index = 0; index < ports.size(); ++index) {
    if (ports[index].role == role) indices.push_back(index);
  }
  std::ranges::stable_sort(indices, std::greater{},
                           [&](size_t index) { return ports[index].moved_bytes(); });
  indices.resize(std::min(indices.size(), kMostStreams));
  std::ranges::sort(indices);
  return indices;
}

// Lays the ports of one role end to end. Those of a word or three are left out.
class Streams {
 public:
  Streams(std::span<const Port> ports, Role role)
      : name_(role == Role::kInput ? "source" : "target") {
    for (const size_t index : largest_ports(ports, role)) {
      const Port& port = ports[index];
      // In place, the ceiling too reads what it overwrites.
      const BufferId id = buffer_in_use(ports, index);
      // The ceiling gets its best case, and starts at a cache line.
      const uint64_t skipped = round_up(port.offset, kLineBytes) - port.offset;
      if (port.moved_bytes() >= skipped + kQuadBytes)
        add(id, skipped, (port.moved_bytes() - skipped) / kQuadBytes);
    }
    if (count_ == 0) add(BufferId{0}, 0, 0);
  }

  uint64_t quads = 0;
  std::vector<Argument> arguments;
  std::string later;  // the kernel's LATER_ macro

 private:
  void add(BufferId id, uint64_t offset, uint64_t own_quads) {
    const std::string name = fmt::format("{}{}", name_, count_);
    arguments.push_back({name, id, offset});
    if (count_++ > 0) {
      arguments.push_back({name + "_start", quads});
      later += fmt::format("TRY({}) ", name);
    }
    quads += own_quads;
  }

  std::string_view name_;
  size_t count_ = 0;
};

Plan stream_plan(const DeviceInfo& device, std::span<const Port> ports, StreamShape shape,
                 std::optional<PassSpec> last_pass = {}) {
  constexpr uint64_t kQuadsPerLine = kLineBytes / kQuadBytes;
  const Streams source(ports, Role::kInput);
  const Streams target(ports, Role::kOutput);

  Planner planner(device, {}, ports.size());
  const uint64_t tile = uint64_t{planner.group_size(shape.group_size)} * shape.rows;
  const uint64_t groups =
      std::max<uint64_t>(divide_up(std::max(source.quads, target.quads), tile), 1);
  const auto share = [&](uint64_t quads) {
    return round_up(divide_up(quads, groups), kQuadsPerLine);
  };
  planner.define("ROWS", shape.rows);
  planner.define("READS", static_cast<uint64_t>(source.quads > 0));
  planner.define("WRITES", static_cast<uint64_t>(target.quads > 0));
  planner.define("LATER_SOURCES", source.later);
  planner.define("LATER_TARGETS", target.later);
  std::vector<Argument> arguments{{"read_quads", source.quads},
                                  {"write_quads", target.quads},
                                  {"reads_per_group", share(source.quads)},
                                  {"writes_per_group", share(target.quads)},
                                  {"zero", uint64_t{0}}};
  for (const Streams* streams : {&source, &target})
    arguments.insert(arguments.end(), streams->arguments.begin(), streams->arguments.end());
  planner.dispatch({.label = "stream",
                    .source = "measure/stream.comp",
                    .groups = groups,
                    .arguments = arguments});
  if (last_pass) {
    last_pass->indirect.reset();
    planner.dispatch(*std::move(last_pass));
  }
  return std::move(planner).finish();
}

}  // namespace

std::vector<Plan> ceiling_plans(const DeviceInfo& device, std::span<const Port> ports,
                                const std::optional<PassSpec>& last_pass) {
  using Shapes = std::vector<StreamShape>;
  const Shapes shapes = device.is_software()
                            ? Shapes{{64, 4}, {64, 16}}
                            : Shapes{{256, 1}, {512, 1}, {256, 2}, {256, 4}, {512, 4}, {256, 8}};
  std::vector<Plan> plans;
  plans.reserve(shapes.size());
  for (const StreamShape shape : shapes)
    plans.push_back(stream_plan(device, ports, shape, last_pass));
  return plans;
}

Plan read_plan(const DeviceInfo& device, uint64_t bytes) {
  const std::array ports{Port{"evicted", Role::kInput, bytes, bytes}};
  return stream_plan(device, ports, {256, 4});
}

}  // namespace gpubench
