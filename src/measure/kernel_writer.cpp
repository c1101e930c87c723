#include "measure/kernel_writer.hpp"

#include "base/numeric.hpp"
#include "plan/planner.hpp"
#include "plan/recording.hpp"

namespace gpubench {
namespace {

constexpr uint32_t kWriterThreads = 128;

std::vector<Argument> write_arguments(uint64_t words, bool copies, uint32_t word) {
  return {{"target", BufferId{0}},
          {"source", BufferId{1}},
          {"words", words},
          {"copies", static_cast<uint64_t>(copies)},
          {"word", uint64_t{word}}};
}

Pass write_pass(const DeviceInfo& device) {
  Planner planner(device, {}, 2);
  planner.group_size(kWriterThreads);
  planner.dispatch({.label = "write",
                    .source = "measure/write.comp",
                    .arguments = write_arguments(0, false, 0)});
  return std::move(planner).finish().passes.front();
}

bool is_small(Slice target) {
  return target.bytes > 0 && target.bytes <= kMiB && target.bytes % kWordBytes == 0;
}

}  // namespace

KernelWriter::KernelWriter(Device& device)
    : pass_(write_pass(device.info())), pipeline_(device.pipeline(pass_.kernel)) {}

Command KernelWriter::rewrite(const Command& command) const {
  if (const auto* fill = std::get_if<command::Fill>(&command);
      fill != nullptr && is_small(fill->target))
    return write(fill->target, std::nullopt, fill->word);
  if (const auto* copy = std::get_if<command::Copy>(&command);
      copy != nullptr && is_small(copy->source))
    return write(copy->target.part(0, copy->source.bytes), copy->source, 0);
  return command;
}

Command KernelWriter::write(Slice target, std::optional<Slice> source, uint32_t word) const {
  const std::array addresses{target.address(), source.value_or(target).address()};
  const uint64_t words = target.bytes / kWordBytes;
  Pass pass = pass_;
  std::ranges::copy(write_arguments(words, source.has_value(), word), pass.arguments.begin());
  const PushConstants constants = constants_of(pass, {.addresses = addresses});
  return command::Dispatch{.pipeline = pipeline_.get(),
                           .label = pass_.label.c_str(),
                           .constants = {constants.words().begin(), constants.words().end()},
                           .groups = Grid{static_cast<uint32_t>(divide_up(words, kWriterThreads))}};
}

}  // namespace gpubench
