#include "custom/operation_pass.hpp"

#include "primitives/append/problem.hpp"
#include "primitives/scan/problem.hpp"
#include "primitives/sort/problem.hpp"

namespace gpubench {
namespace {

// A pass's "op" is its operation.
const Key<Op> kOperator{
    {.name = "operator", .help = kOp.help, .domain = kOp.domain, .fallback = "add"}};

class OperationReader {
 public:
  OperationReader(const OperationPass& pass, const BufferScope& buffers, const Variables& variables)
      : pass_(pass), buffers_(buffers), variables_(variables) {}

  Description describe() && {
    const Settings& settings = pass_.settings;
    op_.operation = pass_.operation;
    op_.exclusive = settings.get(kMode) == Mode::kExclusive;
    op_.backward = settings.get(kDirection) == Direction::kBackward;
    op_.ordered = settings.get(kOrdered);
    op_.by_flags = op_.operation == Operation::kAppend;
    op_.emits_indices = settings.get(kEmit) == Emit::kIndices;
    op_.count_on_device = has("count");
    if (has_type()) op_.fold = fold();

    const std::string_view source = op_.emits_indices ? "flags" : "source";
    if (!has(source)) fail("target", R"(an append of values needs a "source")");
    Sizes sizes{.count = size_of("size", entry(source).bytes / op_.fold.bytes(), kMostElements)};
    op_.buffers.source = input(source, sizes.count * op_.fold.bytes());
    if (op_.is_segmented()) take_segments(sizes);
    if (emits()) {
      take_emitting(sizes);
    } else if (op_.operation == Operation::kSort) {
      take_sorting(sizes);
    } else if (op_.operation == Operation::kHistogram) {
      take_bins();
    } else if (op_.finds_runs()) {
      take_runs(sizes);
    } else {
      const uint64_t totals = op_.is_segmented() ? sizes.segments : 1;
      op_.buffers.target =
          output("target", (op_.scans() ? sizes.count : totals) * op_.fold.bytes());
    }
    op_.in_place = op_.buffers.source == op_.buffers.target;
    refuse_overlap();
    if (op_.count_on_device) take_count();
    op_.allow(sizes);
    return op_;
  }

 private:
  [[nodiscard]] bool emits() const { return op_.by_flags || op_.operation == Operation::kExpand; }
  [[nodiscard]] bool has_type() const {
    return std::ranges::count(keys_of(op_.operation).settings, &kType) > 0;
  }
  [[nodiscard]] bool has(std::string_view key) const { return pass_.buffers.contains(key); }
  [[nodiscard]] const BufferName& name_at(std::string_view key) const {
    return pass_.buffers.find(key)->second;
  }
  [[nodiscard]] const BufferScope::Entry& entry(std::string_view key) const {
    return buffers_.require(name_at(key), is_buffer_port);
  }

  [[noreturn]] void fail(std::string_view key, std::string_view message) const {
    throw InputError("{}: {}", name_at(key).origin, message);
  }

  [[nodiscard]] BufferId input(std::string_view key, uint64_t bytes) const {
    const BufferScope::Entry& buffer = entry(key);
    if (buffer.bytes < bytes)
      fail(key, fmt::format("\"{}\" has {} bytes, and the operation needs {}", buffer.name,
                            buffer.bytes, bytes));
    return buffer.id;
  }

  [[nodiscard]] BufferId output(std::string_view key, uint64_t bytes) const {
    std::ignore = buffers_.require(name_at(key), is_output_buffer);
    return input(key, bytes);
  }

  [[nodiscard]] uint64_t size_of(std::string_view key, uint64_t room, uint64_t most) const {
    const auto given = pass_.sizes.find(key);
    return given != pass_.sizes.end() ? given->second.whole(variables_, most)
                                      : std::min(room, most);
  }

  // Scratch has no type of its own.
  [[nodiscard]] Fold fold() const {
    Settings settings = pass_.settings;
    for (const std::string_view key : {"source", "target"}) {
      const Port* port = entry(key).port;
      if (port == nullptr || settings.has(kType)) continue;
      if (std::ranges::count(kTypeNames, port->scalar.name()) == 0)
        fail(key, fmt::format("holds {}, which the operations do not take", port->scalar.name()));
      settings.put(kType.name, port->scalar.name());
    }
    try {
      return fold_of(settings.set(kOp, settings.get(kOperator)));
    } catch (const BadSetting& error) {
      fail("source", fmt::format("the operator: {}", error.what()));
    }
  }

  void take_segments(Sizes& sizes) {
    const uint64_t offsets = std::max<uint64_t>(entry("offsets").bytes / kWordBytes, 1);
    sizes.segments = size_of("segments", offsets - 1, kMostSegments);
    op_.buffers.offsets = input("offsets", (sizes.segments + 1) * kWordBytes);
  }

  void take_emitting(Sizes& sizes) {
    const uint64_t slot_bytes = op_.by_flags ? kWordBytes : kPairBytes;
    sizes.capacity = size_of("capacity", entry("target").bytes / slot_bytes, 2 * kMostElements);
    op_.buffers.target = output("target", sizes.capacity * slot_bytes);
    op_.buffers.total = output("total", kWordBytes);
    if (op_.by_flags) op_.buffers.flags = input("flags", sizes.count * kWordBytes);
    op_.groups_of = pass_.settings.find(kIndirectGroupsOf).value_or(0);
    if (has("dispatch") != (op_.groups_of > 0))
      fail("target", R"("dispatch" and "indirect_groups_of" go together)");
    if (has("dispatch")) op_.buffers.dispatch = output("dispatch", 3 * kWordBytes);
  }

  void take_sorting(const Sizes& sizes) {
    Settings settings = pass_.settings;
    const uint64_t width = 8 * op_.fold.bytes();
    settings.put(kBeginBit.name, size_of(kBeginBit.name, 0, width));
    settings.put(kEndBit.name, size_of(kEndBit.name, width, width));
    try {
      read_sort_order(settings, op_);
    } catch (const BadSetting& error) {
      fail("source", fmt::format("{}: {}", error.name(), error.what()));
    }
    op_.buffers.target = output("target", sizes.count * op_.fold.bytes());
    for (const std::string_view key : {"source_payload", "target_payload"}) {
      if (has(key) != (op_.payload != Payload::kNone))
        fail("target", R"("payload", "source_payload" and "target_payload" go together)");
    }
    if (op_.payload == Payload::kNone) return;
    op_.buffers.payload = input("source_payload", sizes.count * op_.payload_bytes());
    op_.buffers.target_payload = output("target_payload", sizes.count * op_.payload_bytes());
  }

  void take_bins() {
    op_.bins =
        static_cast<uint32_t>(size_of("bins", entry("target").bytes / kWordBytes, kMostBins));
    if (op_.bins == 0) fail("target", "a histogram needs at least one bin");
    op_.buffers.target = output("target", op_.bins * kWordBytes);
  }

  void take_runs(Sizes& sizes) {
    sizes.capacity = size_of("capacity", entry("target").bytes / op_.fold.bytes(), kMostElements);
    op_.buffers.target = output("target", sizes.capacity * op_.fold.bytes());
    op_.buffers.total = output("total", kWordBytes);
    op_.buffers.run_keys = output("run_keys", sizes.capacity * kWordBytes);
    if (has("keys")) op_.buffers.keys = input("keys", sizes.count * kWordBytes);
    if (has("run_starts"))
      op_.buffers.run_starts = output("run_starts", sizes.capacity * kWordBytes);
  }

  // Groups would overwrite what others have yet to read.
  void refuse_overlap() const {
    constexpr std::array<std::string_view, 6> kWritten{"target",         "total",    "dispatch",
                                                       "target_payload", "run_keys", "run_starts"};
    for (const std::string_view written : kWritten) {
      if (!has(written)) continue;
      for (const auto& [key, name] : pass_.buffers) {
        if (key == written || entry(key).id != entry(written).id) continue;
        if (key == "source" && written == "target" && op_.scans()) continue;
        fail(key, key == "source" && written == "target"
                      ? "only a scan can write to its own input"
                      : "is also written by this operation; give it a buffer of its own");
      }
    }
  }

  void take_count() {
    op_.buffers.count = input("count", (op_.is_segmented() ? 2 : 1) * kWordBytes);
    op_.buffers.segments = op_.buffers.count;
    op_.buffers.segments_offset = kWordBytes;
  }

  const OperationPass& pass_;
  const BufferScope& buffers_;
  const Variables& variables_;
  Description op_;
};

}  // namespace

OperationKeys keys_of(Operation operation) {
  switch (operation) {
    case Operation::kScan:
      return {{&kType, &kOperator, &kMode, &kDirection}, {"source", "target"}, {"count"}, {"size"}};
    case Operation::kReduce:
      return {{&kType, &kOperator}, {"source", "target"}, {"count"}, {"size"}};
    case Operation::kAppend:
      return {{&kOrdered, &kEmit, &kIndirectGroupsOf},
              {"flags", "target", "total"},
              {"source", "dispatch", "count"},
              {"size", "capacity"}};
    case Operation::kExpand:
      return {{&kOrdered}, {"source", "target", "total"}, {"count"}, {"size", "capacity"}};
    case Operation::kSegmentedScan:
      return {{&kType, &kOperator, &kMode},
              {"source", "target", "offsets"},
              {"count"},
              {"size", "segments"}};
    case Operation::kSort:
      return {{&kType, &kPayload, &kDescending},
              {"source", "target"},
              {"source_payload", "target_payload", "count"},
              {"size", kBeginBit.name, kEndBit.name}};
    case Operation::kHistogram:
      return {{}, {"source", "target"}, {"count"}, {"size", "bins"}};
    case Operation::kReduceByKey:
      return {{&kType, &kOperator},
              {"keys", "source", "run_keys", "target", "total"},
              {"count"},
              {"size", "capacity"}};
    case Operation::kRunLength:
      return {{},
              {"source", "run_keys", "run_starts", "target", "total"},
              {"count"},
              {"size", "capacity"}};
    default:
      return {
          {&kType, &kOperator}, {"source", "target", "offsets"}, {"count"}, {"size", "segments"}};
  }
}

Description describe_operation(const OperationPass& pass, const BufferScope& buffers,
                               const Variables& variables) {
  return OperationReader(pass, buffers, variables).describe();
}

}  // namespace gpubench
