#include "execute/workspace.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "base/fingerprint.hpp"
#include "base/numeric.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

// Fits a core's cache. Input fingerprints are made from blocks, so changing this changes them.
constexpr uint64_t kBlockBytes = 256 * kKiB;

}  // namespace

Workspace::Workspace(Device& device, std::vector<Port> ports)
    : device_(device), ports_(std::move(ports)), block_hashes_(ports_.size()) {
  for (const Port& port : ports_)
    buffers_.emplace_back(device_, port.name, port.bytes, port.guard, port.offset);
}

void Workspace::load(std::unique_ptr<DataSet> data) {
  data_ = std::move(data);
  upload_inputs();
}

void Workspace::upload_inputs() {
  const std::span<std::byte> staging = device_.staging();
  for (size_t port = 0; port < ports_.size(); ++port) {
    if (ports_[port].role != Role::kInput) continue;
    const Slice whole = buffers_[port].contents();
    block_hashes_[port].resize(divide_up(whole.bytes, kBlockBytes));
    for (uint64_t offset = 0; offset < whole.bytes; offset += staging.size()) {
      const uint64_t bytes = std::min<uint64_t>(staging.size(), whole.bytes - offset);
      parallel_ranges(bytes, kBlockBytes, [&](uint64_t begin, uint64_t end) {
        const auto block = staging.subspan(begin, end - begin);
        data_->fill(static_cast<BufferId>(port), offset + begin, block);
        block_hashes_[port][(offset + begin) / kBlockBytes] = hash_bytes(block);
      });
      device_.submit(Commands{command::Upload{0, whole.part(offset, bytes)}});
    }
  }
}

void Workspace::read(BufferId port, uint64_t begin, uint64_t end, const Visitor& visit) {
  const std::span<std::byte> staging = device_.staging();
  const Slice whole = buffers_.at(static_cast<size_t>(port)).contents();
  for (uint64_t offset = begin; offset < end; offset += staging.size()) {
    const uint64_t bytes = std::min<uint64_t>(staging.size(), end - offset);
    device_.submit(Commands{command::Download{whole.part(offset, bytes)}});
    parallel_ranges(bytes, kBlockBytes, [&](uint64_t from, uint64_t to) {
      visit(offset + from, staging.subspan(from, to - from));
    });
  }
}

Command Workspace::fresh_start(size_t port, uint64_t bytes) const {
  const Slice target = buffers_[port].contents().part(0, bytes);
  const std::optional<BufferId> source = ports_[port].starts_as;
  if (!source) return command::Fill{target, ports_[port].poison};
  return command::Copy{buffers_[static_cast<size_t>(*source)].contents().part(0, bytes), target};
}

void Workspace::poison_all() {
  Commands commands;
  for (size_t port = 0; port < ports_.size(); ++port) {
    buffers_[port].record_guards(commands);
    if (ports_[port].role == Role::kOutput)
      commands.push_back(fresh_start(port, ports_[port].bytes));
  }
  device_.submit(commands);
}

Commands Workspace::poison_results() const {
  Commands commands;
  for (size_t index = 0; index < ports_.size(); ++index) {
    const Port& port = ports_[index];
    if (port.role != Role::kOutput) continue;
    // A port that the ceiling does not count may be written all the same.
    const uint64_t bytes = port.least_bytes > 0 ? port.least_bytes : port.bytes;
    commands.push_back(fresh_start(index, bytes));
  }
  commands.emplace_back(command::Barrier::kEverything);
  return commands;
}

Fault Workspace::check_guards(const Job& job) {
  std::vector<const GuardedBuffer*> guarded;
  for (const auto group : {buffers(), job.scratch()}) {
    for (const GuardedBuffer& buffer : group) guarded.push_back(&buffer);
  }
  return GuardedBuffer::check_guards(device_, guarded);
}

Fault Workspace::check_inputs() {
  for (size_t port = 0; port < ports_.size(); ++port) {
    if (ports_[port].role != Role::kInput) continue;
    std::atomic<bool> changed = false;
    read(static_cast<BufferId>(port), 0, ports_[port].bytes,
         [&](uint64_t offset, std::span<const std::byte> block) {
           if (hash_bytes(block) != block_hashes_[port][offset / kBlockBytes]) changed = true;
         });
    if (changed) {
      upload_inputs();  // for the variants still to be checked
      return fmt::format("{}: an input, but the run changed it", ports_[port].name);
    }
  }
  return std::nullopt;
}

Fault Workspace::checked_run(Job& job) {
  poison_all();
  job.run();
  return check(job);
}

Fault Workspace::check(const Job& job) {
  tile_ = job.plan().tile;
  const Fault outside = check_guards(job);
  Fault fault = check_inputs();
  if (!fault) fault = data_->check(*this);
  if (fault && outside) return *outside + "; " + *fault;
  return fault ? fault : outside;
}

uint64_t Workspace::input_fingerprint() const {
  std::vector<uint64_t> hashes;
  hashes.reserve(block_hashes_.size());
  for (const auto& blocks : block_hashes_) hashes.push_back(hash_of(blocks));
  return hash_of(hashes);
}

}  // namespace gpubench
