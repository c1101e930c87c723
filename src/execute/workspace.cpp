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
  for (const Port& port : ports_) buffers_.emplace_back(device_, port);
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
    Commands copy;
    buffers_[port].record_image_copy(copy, true);
    if (!copy.empty()) device_.submit(copy);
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

void Workspace::record_fresh_start(Commands& commands, size_t port, uint64_t bytes) const {
  const Slice target = buffers_[port].contents().part(0, bytes);
  if (const std::optional<BufferId> source = ports_[port].starts_as) {
    const Slice start = buffers_[static_cast<size_t>(*source)].contents();
    commands.emplace_back(command::Copy{start.part(0, bytes), target});
  } else {
    commands.emplace_back(command::Fill{target, ports_[port].poison});
  }
  buffers_[port].record_image_copy(commands, true);
}

void Workspace::poison_all() {
  Commands commands;
  for (size_t port = 0; port < ports_.size(); ++port) {
    buffers_[port].record_guards(commands);
    if (ports_[port].role == Role::kOutput) record_fresh_start(commands, port, ports_[port].bytes);
  }
  device_.submit(commands);
}

Commands Workspace::before_run(const Job& job) const {
  Commands commands;
  for (size_t index = 0; index < ports_.size(); ++index) {
    const Port& port = ports_[index];
    buffers_[index].record_padding(commands, job.plan().limits.padding);
    if (port.role != Role::kOutput) continue;
    // A port that the ceiling does not count may be written all the same.
    const uint64_t bytes = port.least_bytes > 0 ? port.least_bytes : port.bytes;
    record_fresh_start(commands, index, bytes);
  }
  commands.emplace_back(command::Barrier::kEverything);
  return commands;
}

Commands Workspace::after_run(const Job& job) const {
  Commands commands;
  for (const GuardedBuffer& buffer : buffers_) {
    buffer.record_unpadding(commands, job.plan().limits.padding);
    buffer.record_image_copy(commands, false);
  }
  if (!commands.empty()) commands.emplace_back(command::Barrier::kEverything);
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

void Workspace::fresh_run(Job& job) {
  poison_all();
  job.run(job.plan().limits.padding > 1 ? before_run(job) : Commands());
}

Fault Workspace::checked_run(Job& job) {
  fresh_run(job);
  return check(job);
}

Fault Workspace::reference_run(Job& job) {
  fresh_run(job);
  return check_with(job, [&] { return data_->learn(*this); });
}

Fault Workspace::check(const Job& job) {
  return check_with(job, [&] { return data_->check(*this); });
}

Fault Workspace::check_with(const Job& job, const std::function<Fault()>& check_outputs) {
  if (const Commands commands = after_run(job); !commands.empty()) device_.submit(commands);
  tile_ = job.plan().tile;
  const Fault outside = check_guards(job);
  Fault fault = check_inputs();
  if (!fault) fault = check_outputs();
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
