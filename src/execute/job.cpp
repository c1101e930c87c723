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
  Commands commands;
  for (const Scratch& scratch : plan_.scratch) {
    const GuardedBuffer& buffer = scratch_.emplace_back(device_, scratch.name, scratch.bytes);
    buffer.record_guards(commands);
    commands.emplace_back(command::Fill{buffer.contents(), plan_.reset.empty() ? 0 : kPoison});
  }
  if (!commands.empty()) device_.submit(commands);
  for (size_t id = 0; id < ports_.size() + scratch_.size(); ++id) {
    const Slice slice = buffer(static_cast<BufferId>(id));
    addresses_.push_back(slice.address());
  }
  passes_ = make_ready(plan_.passes);
  run_untimed(plan_.reset);
}

const GuardedBuffer& Job::guarded(BufferId id) const {
  const auto index = static_cast<size_t>(id);
  return index < ports_.size() ? ports_[index] : scratch_.at(index - ports_.size());
}

std::vector<Job::ReadyPass> Job::make_ready(std::span<const Pass> passes) {
  std::vector<ReadyPass> all;
  for (const Pass& pass : passes) {
    ReadyPass& ready = all.emplace_back(ReadyPass{device_.pipeline(pass.kernel)});
    if (pass.supply) bind(pass, ready);
  }
  return all;
}

void Job::bind(const Pass& pass, ReadyPass& ready) {
  const ShaderInterface& shader = ready.pipeline->shader;
  ShaderBinding binding = bind_shader(pass, shader);
  ready.push_constants = std::move(binding.push_constants);
  for (size_t index = 0; index < shader.resources.size(); ++index) {
    if (const auto* values = std::get_if<BlockValues>(&binding.resources[index])) {
      ready.descriptors.push_back({upload_block(*values)});
      continue;
    }
    const Resource& resource = shader.resources[index];
    for (const auto& [id, texels] : std::get<std::vector<BoundBuffer>>(binding.resources[index])) {
      command::Descriptor& descriptor = ready.descriptors.emplace_back(
          guarded(id).descriptor(resource, shader.asks_lengths, plan_.limits.padding,
                                 device_.info().limits.binding_bytes));
      if (!texels) continue;
      const bool stores = resource.kind == ResourceKind::kStorageTexelBuffer;
      descriptor.texels =
          texel_views_.emplace_back(device_.view_texels(descriptor.buffer, *texels, stores)).get();
    }
  }
}

Slice Job::upload_block(const BlockValues& values) {
  const std::vector<uint32_t> words = values.words(addresses_, 0);
  const uint64_t bytes = std::max<uint64_t>(words.size(), 1) * kWordBytes;
  const Slice block{blocks_.emplace_back(device_.allocate(bytes)).get(), 0, bytes};
  std::ranges::copy(words, view_as<uint32_t>(device_.staging()).begin());
  device_.submit(Commands{command::Upload{0, block}});
  return block;
}

void Job::record(std::span<const Pass> passes, std::span<const ReadyPass> ready, Commands& commands,
                 bool stamp_passes) const {
  using enum command::Barrier;
  using Groups = std::variant<Grid, Slice>;
  const Overloaded groups_of{[](Grid grid) -> Groups { return grid; },
                             [&](BufferId arguments) -> Groups { return buffer(arguments); }};
  record_passes(
      passes, {addresses_, plan_.most, runs_},
      [&](const DispatchSize& next) {
        if (stamp_passes) commands.emplace_back(command::Stamp{});
        commands.emplace_back(std::holds_alternative<Grid>(next) ? kDispatches
                                                                 : kIndirectDispatches);
        if (stamp_passes) commands.emplace_back(command::Stamp{});
      },
      [&](size_t pass, const PushConstants& constants, const DispatchSize& size) {
        const auto& [pipeline, descriptors, by_name] = ready[pass];
        const std::span words = constants.words();
        commands.emplace_back(command::Dispatch{
            pipeline.get(), passes[pass].label.c_str(),
            by_name ? by_name->words(addresses_, runs_) : std::vector(words.begin(), words.end()),
            std::visit(groups_of, size), descriptors});
      });
}

void Job::record(Commands& commands, bool stamp_passes) {
  record(plan_.passes, passes_, commands, stamp_passes);
  ++runs_;
}

void Job::run_untimed(std::span<const Pass> passes) {
  if (passes.empty()) return;
  const std::vector<ReadyPass> ready = make_ready(passes);
  Commands commands;
  record(passes, ready, commands, false);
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
