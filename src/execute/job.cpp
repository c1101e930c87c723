#include "execute/job.hpp"

#include <algorithm>
#include <chrono>

#include "base/overloaded.hpp"
#include "support/log.hpp"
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
    commands.emplace_back(command::Fill{buffer.contents(), plan_.reset.empty() ? 0 : kPoison});
  }
  if (!commands.empty()) device_.submit(commands);
  for (size_t id = 0; id < ports_.size() + scratch_.size(); ++id) {
    const Slice slice = buffer(static_cast<BufferId>(id));
    addresses_.push_back(slice.buffer->address() + slice.offset);
  }
  run_untimed(plan_.reset);
}

const GuardedBuffer& Job::guarded(BufferId id) const {
  const auto index = static_cast<size_t>(id);
  return index < ports_.size() ? ports_[index] : scratch_.at(index - ports_.size());
}

command::Dispatch Job::dispatch_of(const Pass& pass, const Pipeline& pipeline,
                                   const PushConstants& constants, const DispatchSize& size) const {
  const std::span words = constants.words();
  command::Dispatch dispatch{&pipeline, pass.label.c_str(), {words.begin(), words.end()}};
  std::visit(Overloaded{[&](Grid grid) { dispatch.groups = grid; },
                        [&](BufferId arguments) { dispatch.groups = buffer(arguments); }},
             size);
  for (const uint32_t number : pipeline.bindings) {
    dispatch.bindings.push_back(
        guarded(pass.bindings.at(number))
            .binding(pipeline.asks_lengths, device_.info().limits.binding_bytes));
  }
  return dispatch;
}

void Job::record(std::span<const Pass> passes, const PipelineList& pipelines, Commands& commands,
                 bool stamp_passes) const {
  using enum command::Barrier;
  record_passes(
      passes, {addresses_, plan_.most, runs_},
      [&](const DispatchSize& next) {
        if (stamp_passes) commands.emplace_back(command::Stamp{});
        commands.emplace_back(std::holds_alternative<Grid>(next) ? kDispatches
                                                                 : kIndirectDispatches);
        if (stamp_passes) commands.emplace_back(command::Stamp{});
      },
      [&](size_t pass, const PushConstants& constants, const DispatchSize& size) {
        commands.emplace_back(dispatch_of(passes[pass], *pipelines[pass], constants, size));
      });
}

void Job::record(Commands& commands, bool stamp_passes) {
  record(plan_.passes, pipelines_, commands, stamp_passes);
  ++runs_;
}

void Job::run_untimed(std::span<const Pass> passes) {
  if (passes.empty()) return;
  PipelineList pipelines;
  for (const Pass& pass : passes) pipelines.push_back(device_.pipeline(pass.kernel));
  Commands commands;
  record(passes, pipelines, commands, false);
  device_.submit(commands);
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
  run_untimed(plan_.preparation);
  record(before);
  last_run_ns_ = device_.submit(before).host_ns;
  finish_on_host();
}

}  // namespace gpubench
