#include "execute/digest.hpp"

#include <algorithm>

#include "plan/planner.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

// The plan's scratch buffers, in order.
enum class DigestScratch : uint8_t { kSums, kLow, kHigh };

Slice scratch_of(const Job& job, DigestScratch which) {
  return job.scratch()[static_cast<size_t>(which)].contents();
}

Plan digest_plan(const DeviceInfo& device, std::span<const Port> ports, bool with_bounds) {
  constexpr uint64_t kGuardQuads = GuardedBuffer::kGuardBytes / kQuadBytes;
  // Each thread ends on an atomic, so there are few.
  constexpr uint64_t kQuadsPerThread = 16;
  const uint64_t most_groups = device.is_software() ? 32 : 2048;

  Planner planner(device, {}, ports.size());
  const uint64_t group_size = planner.group_size(128);
  const BufferId sums = planner.scratch("digest", ports.size() * kWordBytes);
  BufferId low = sums;
  BufferId high = sums;
  if (with_bounds) {
    const uint64_t bytes = std::ranges::find_if(ports, rounds)->least_bytes;
    uint64_t needed = 2 * bytes;
    for (const Port& port : ports) needed += port.bytes;
    // The rest is left to the variants' scratch.
    if (needed > device.limits.memory_bytes / 2) throw Unsupported("no room for the bounds");
    low = planner.scratch("least right values", bytes);
    high = planner.scratch("greatest right values", bytes);
  }
  for (size_t index = 0; index < ports.size(); ++index) {
    const Port& port = ports[index];
    const Leeway leeway = rounds(port) && !with_bounds ? Leeway::kNone : port.leeway;
    const uint64_t quads = port.bytes / kQuadBytes + 2 * kGuardQuads;
    const uint64_t groups =
        std::max(std::min(divide_up(quads, group_size * kQuadsPerThread), most_groups),
                 // Well within the strictest known limit on loops.
                 divide_up(quads, group_size << 14));
    planner.dispatch({.label = "digest",
                      .source = "measure/digest.comp",
                      .defines = {{"LEEWAY", std::to_string(static_cast<int>(leeway))},
                                  {"IS_ALIGNED", macro_flag(port.offset % kQuadBytes == 0)}},
                      .groups = groups,
                      .arguments = {{"contents", static_cast<BufferId>(index)},
                                    {"sums", sums},
                                    {"low", low},
                                    {"high", high},
                                    {"port", uint64_t{index}},
                                    {"quads", quads},
                                    {"guard_quads", kGuardQuads},
                                    {"free_words", port.least_bytes / kWordBytes}}});
  }
  return std::move(planner).finish();
}

}  // namespace

bool rounds(const Port& port) { return port.leeway >= Leeway::kRounding32; }

Digester::Digester(Device& device, const Workspace& workspace, bool with_bounds)
    : device_(device),
      job_(device, digest_plan(device.info(), workspace.ports(), with_bounds), workspace.buffers()),
      sums_(workspace.ports().size()) {
  if (with_bounds) upload_bounds(workspace.data());
}

void Digester::upload_bounds(const DataSet& data) {
  constexpr uint64_t kTaskBytes = 256 * kKiB;
  const std::span<std::byte> staging = device_.staging();
  const uint64_t half = staging.size() / 2;
  const Slice low = scratch_of(job_, DigestScratch::kLow);
  const Slice high = scratch_of(job_, DigestScratch::kHigh);
  for (uint64_t offset = 0; offset < low.bytes; offset += half) {
    const uint64_t bytes = std::min(half, low.bytes - offset);
    parallel_ranges(bytes, kTaskBytes, [&](uint64_t begin, uint64_t end) {
      data.fill_bounds(offset + begin, staging.subspan(begin, end - begin),
                       staging.subspan(half + begin, end - begin));
    });
    device_.submit(Commands{command::Upload{0, low.part(offset, bytes)},
                            command::Upload{half, high.part(offset, bytes)}});
  }
}

Digest Digester::take(Commands before) {
  Commands commands = std::move(before);
  job_.record(commands);
  commands.emplace_back(command::Barrier::kEverything);
  commands.emplace_back(command::Download{scratch_of(job_, DigestScratch::kSums)});
  device_.submit(commands);

  const auto sums = view_as<uint32_t>(device_.staging());
  Digest digest;
  for (size_t port = 0; port < sums_.size(); ++port)
    digest.push_back(sums[port] - std::exchange(sums_[port], sums[port]));
  return digest;
}

}  // namespace gpubench
