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

const GuardedBuffer& Job::guarded(BufferId id) const {
  const auto index = static_cast<size_t>(id);
  return index < ports_.size() ? ports_[index] : scratch_.at(index - ports_.size());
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

command::Dispatch Job::dispatch_of(const Pass& pass, const Pipeline& pipeline) const {
  command::Dispatch dispatch{&pipeline, pass.label.c_str(), constants_of(pass)};
  std::visit(Overloaded{[&](Grid grid) { dispatch.groups = grid; },
                        [&](BufferId arguments) { dispatch.groups = buffer(arguments); }},
             pass.groups);
  for (const uint32_t number : pipeline.bindings) {
    dispatch.bindings.push_back(
        guarded(pass.bindings.at(number))
            .binding(pipeline.asks_lengths, device_.info().limits.binding_bytes));
  }
  return dispatch;
}

void Job::record(Commands& commands, bool stamp_passes) {
  using enum command::Barrier;
  for (size_t index = 0; index < plan_.passes.size(); ++index) {
    const Pass& pass = plan_.passes[index];
    if (index > 0) {
      if (stamp_passes) commands.emplace_back(command::Stamp{});
      commands.emplace_back(std::holds_alternative<Grid>(pass.groups) ? kDispatches
                                                                      : kIndirectDispatches);
      if (stamp_passes) commands.emplace_back(command::Stamp{});
    }
    commands.emplace_back(dispatch_of(pass, *pipelines_[index]));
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

void Job::run(Commands before) {
  for (const Pass& pass : plan_.preparation) {
    const auto pipeline = device_.pipeline(pass.kernel);
    device_.submit(Commands{dispatch_of(pass, *pipeline)});
  }
  record(before);
  last_run_ns_ = device_.submit(before).host_ns;
  finish_on_host();
}

}  // namespace gpubench
