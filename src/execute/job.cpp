#include "execute/job.hpp"

#include <algorithm>
#include <chrono>

#include "support/log.hpp"
#include "support/overloaded.hpp"
#include "support/parallel.hpp"

namespace gpubench {

void compile_ahead(Device& device, std::span<const Plan* const> plans) {
  const LoggedPhase phase("compiling");
  std::vector<const Kernel*> kernels;
  for (const Plan* plan : plans) {
    for (const Pass& pass : plan->passes) {
      const auto is_same = [&](const Kernel* kernel) { return *kernel == pass.kernel; };
      if (std::ranges::none_of(kernels, is_same)) kernels.push_back(&pass.kernel);
    }
  }
  parallel_for(kernels.size(), [&](uint64_t index) {
    try {
      std::ignore = device.pipeline(*kernels[index]);
    } catch (const Error& error) {
      log(LogLevel::kDebug, "compiling ahead: {}", error.what());
    }
  });
}

Job::Job(Device& device, Plan plan, std::span<const GuardedBuffer> ports)
    : device_(device), plan_(std::move(plan)), ports_(ports) {
  for (const Pass& pass : plan_.passes) pipelines_.push_back(device_.pipeline(pass.kernel));
  Commands commands;
  for (const Scratch& scratch : plan_.scratch) {
    const GuardedBuffer& buffer = scratch_.emplace_back(device_, scratch.name, scratch.bytes);
    buffer.record_guards(commands);
    commands.emplace_back(command::Fill{buffer.contents(), 0});
  }
  if (!commands.empty()) device_.submit(commands);
}

Slice Job::buffer(BufferId id) const {
  const auto index = static_cast<size_t>(id);
  return (index < ports_.size() ? ports_[index] : scratch_.at(index - ports_.size())).contents();
}

std::vector<uint32_t> Job::constants_of(const Pass& pass) const {
  std::vector<uint32_t> words;
  const auto push = [&](uint64_t word) { words.push_back(static_cast<uint32_t>(word)); };
  for (const Argument& argument : pass.arguments) {
    std::visit(Overloaded{[&](BufferId id) {
                            const Slice slice = buffer(id);
                            const uint64_t address = slice.buffer->address() + slice.offset;
                            push(address);
                            push(address >> 32);
                          },
                          [&](RunNumber) { push(runs_); }, [&](uint64_t number) { push(number); }},
               argument.value);
  }
  return words;
}

void Job::record(Commands& commands, bool stamp_passes) {
  for (size_t index = 0; index < plan_.passes.size(); ++index) {
    const Pass& pass = plan_.passes[index];
    const auto* indirect = std::get_if<BufferId>(&pass.groups);
    if (index > 0) {
      if (stamp_passes) commands.emplace_back(command::Stamp{});
      commands.emplace_back(indirect != nullptr ? command::Barrier::kIndirectDispatches
                                                : command::Barrier::kDispatches);
      if (stamp_passes) commands.emplace_back(command::Stamp{});
    }
    command::Dispatch dispatch{pipelines_[index].get(), pass.label.c_str(), constants_of(pass)};
    if (indirect != nullptr) {
      dispatch.groups = buffer(*indirect);
    } else {
      dispatch.groups = std::get<Grid>(pass.groups);
    }
    for (const BufferId id : pass.bindings) dispatch.bindings.push_back(buffer(id));
    commands.emplace_back(std::move(dispatch));
  }
  ++runs_;
}

double Job::finish_on_host() {
  if (!plan_.host_finish) return 0;
  const Slice source = buffer(plan_.host_finish->source);
  const auto start = std::chrono::steady_clock::now();
  device_.submit(Commands{command::Download{source}});
  const auto result = plan_.host_finish->fold(device_.staging().first(source.bytes));
  const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;

  // The answer goes where every other variant leaves it, to meet the same check.
  std::ranges::copy(result, device_.staging().begin());
  device_.submit(Commands{command::Upload{0, buffer(plan_.host_finish->target)}});
  return elapsed.count();
}

double Job::run() {
  Commands commands;
  record(commands);
  const double device_ns = device_.submit(commands).host_ns;
  return device_ns + finish_on_host();
}

}  // namespace gpubench
