#include "primitives/inputs/placement.hpp"

#include <algorithm>
#include <cstring>

#include "primitives/checks/mismatches.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

enum class CountPlace : uint8_t { kHost, kDevice };
const Key<CountPlace> kCount{{
    .name = "count",
    .help = "who knows the number of inputs: the host, or only a buffer on the device",
    .domain = Choice{{"host", "device"}},
    .fallback = "host",
}};

const auto kMaxSize = key_with_role<uint64_t>(
    ParameterRole::kSize, "max_size",
    "the most that a count on the device could be (default 4 times the size)",
    Whole{.most = kMostElements});

constexpr uint64_t kLargestOffset = 1 << 24;
const Key<uint64_t> kOffset{{
    .name = "offset",
    .help = "elements by which every array starts after an aligned address",
    .domain = Whole{.most = kLargestOffset},
    .fallback = whole(0),
    .samples = wholes(1, 30),
}};

const Key<uint64_t> kTargetOffset{{
    .name = "target_offset",
    .help = "the same for the output, where it differs",
    .domain = Whole{.most = kLargestOffset},
    .samples = wholes(7),
}};

constexpr uint32_t kCountBinding = 6;
// Further inputs have about a third of the count, and then next to none.
constexpr std::array<uint64_t, 2> kFewerInputs{3, kMostElements};

// An input in buffers that were made for `all`, with its sizes in the ports after them.
class CountedData final : public DataSet {
 public:
  CountedData(const Problem& problem, uint32_t variation, std::vector<Port> all)
      : data_(problem.data(variation)), own_(problem.shape()), all_(std::move(all)) {}

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    const auto index = static_cast<size_t>(port);
    if (index >= own_.ports.size()) {
      const Sizes& sizes = own_.operation.most;
      const std::array words{static_cast<uint32_t>(sizes.count),
                             static_cast<uint32_t>(sizes.segments)};
      std::memcpy(block.data(), words.data(), block.size());
      return;
    }
    const uint64_t own_bytes =
        std::clamp(own_.ports[index].bytes, offset, offset + block.size()) - offset;
    if (own_bytes > 0) data_->fill(port, offset, block.first(own_bytes));
    std::ranges::fill(view_as<uint32_t>(block.subspan(own_bytes)), all_[index].guard);
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    Fault fault = data_->check(outputs);
    for (size_t index = 0; index < own_.ports.size() && !fault; ++index) {
      const Port& port = all_[index];
      if (port.role != Role::kOutput) continue;
      const uint64_t unit = std::max(port.element_bytes, kWordBytes);
      fault = check_unwritten(outputs, static_cast<BufferId>(index), port.name, unit,
                              own_.ports[index].bytes / unit, port.bytes / unit,
                              port.starts_as ? port.guard : port.poison);
    }
    return fault;
  }

  void fill_bounds(uint64_t offset, std::span<std::byte> low,
                   std::span<std::byte> high) const override {
    data_->fill_bounds(offset, low, high);
  }

  [[nodiscard]] std::string_view trait() const override {
    return own_.ports.front().bytes < all_.front().bytes ? "a smaller count" : data_->trait();
  }

 private:
  std::unique_ptr<DataSet> data_;
  ProblemShape own_;
  std::vector<Port> all_;
};

struct Places {
  bool count_on_device = false;
  std::optional<uint64_t> max_size;
  uint64_t offset = 0;
  uint64_t target_offset = 0;
  bool in_place = false;
};

Places places_of(const Settings& settings) {
  const uint64_t offset = settings.get(kOffset);
  const Places places{settings.get(kCount) == CountPlace::kDevice, settings.find(kMaxSize), offset,
                      settings.find(kTargetOffset).value_or(offset), settings.get(kInPlace)};
  if (places.max_size && !places.count_on_device)
    throw BadSetting(kMaxSize, R"(needs "count": "device")");
  if (places.in_place && places.target_offset != offset)
    throw BadSetting(kTargetOffset, "cannot differ from the offset, since the scan is in place");
  return places;
}

class PlacedProblem final : public Problem {
 public:
  PlacedProblem(std::unique_ptr<Problem> problem, const Places& places)
      : problem_(std::move(problem)), places_(places) {
    const uint64_t size = problem_->shape().operation.most.count;
    if (places.max_size.value_or(size) < size) {
      throw BadSetting(kMaxSize,
                       fmt::format("found {}; expected at least the {} inputs",
                                   count_text(places.max_size.value_or(0)), count_text(size)));
    }
  }

  [[nodiscard]] ProblemShape shape() const override {
    ProblemShape shape = problem_->shape();
    if (places_.count_on_device) move_count_to_device(shape);
    if (places_.offset != 0 || places_.target_offset != 0) add_offsets(shape);
    if (places_.in_place) put_in_place(shape);
    shape.contract.macros["BENCH_COUNT_ON_DEVICE"] = macro_flag(places_.count_on_device);
    return shape;
  }

  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override {
    if (!places_.count_on_device) return problem_->data(variation);
    if (variation == 0 || variation > kFewerInputs.size()) {
      const auto own = static_cast<uint32_t>(variation == 0 ? 0 : variation - kFewerInputs.size());
      return std::make_unique<CountedData>(*problem_, own, shape().ports);
    }
    return std::make_unique<CountedData>(
        *problem_->with_fewer_inputs(kFewerInputs.at(variation - 1)), 1, shape().ports);
  }

  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override {
    const auto further = static_cast<uint32_t>(places_.count_on_device ? kFewerInputs.size() : 0);
    return problem_->variations(thoroughness) + further;
  }

  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override {
    Places places = places_;
    places.max_size.reset();
    return std::make_unique<PlacedProblem>(problem_->shrunk(factor), places);
  }

 private:
  // The arrays keep their true sizes, so that their guard bands show any access past the count.
  void move_count_to_device(ProblemShape& shape) const {
    Description& op = shape.operation;
    const Sizes real = op.most;
    const uint64_t most =
        places_.max_size.value_or(std::min(kUsualHeadroom * real.count, kMostElements));
    const uint64_t segments = real.count > 0 ? divide_up(real.segments * most, real.count)
                                             : kUsualHeadroom * real.segments;
    op.count_on_device = true;
    op.allow({most, std::min(segments, kMostSegments), real.capacity});
    op.buffers.count = static_cast<BufferId>(shape.ports.size());
    const uint64_t bytes = (op.is_segmented() ? 2 : 1) * kWordBytes;
    shape.ports.push_back(
        {.name = "count", .bytes = bytes, .least_bytes = bytes, .binding = kCountBinding});
    op.buffers.segments = op.buffers.count;
    op.buffers.segments_offset = kWordBytes;

    shape.contract.size = most;
    for (auto& [name, number] : shape.contract.numbers) {
      if (name == "segments") number = op.most.segments;
    }
    shape.description += fmt::format(", count on the device, of at most {}", count_text(most));
  }

  void add_offsets(ProblemShape& shape) const {
    for (Port& port : shape.ports)
      port.offset =
          port.element_bytes * (port.role == Role::kInput ? places_.offset : places_.target_offset);
    shape.operation.any_alignment = true;
    shape.description += fmt::format(", offset {}", places_.offset);
    if (places_.target_offset != places_.offset)
      shape.description += fmt::format(" and {} for the output", places_.target_offset);
  }

  // The source stays as the copy from which the target is restored.
  static void put_in_place(ProblemShape& shape) {
    Operands& buffers = shape.operation.buffers;
    Port& target = shape.ports.at(static_cast<size_t>(buffers.target));
    target.starts_as = buffers.source;
    target.guard = shape.ports.at(static_cast<size_t>(buffers.source)).guard;
    buffers.source = buffers.target;
    shape.operation.in_place = true;
    shape.description += ", in place";
  }

  std::unique_ptr<Problem> problem_;
  Places places_;
};

}  // namespace

Primitive with_placement(Primitive primitive) {
  primitive.parameters.insert(primitive.parameters.end(),
                              {&kCount, &kMaxSize, &kOffset, &kTargetOffset});
  primitive.make_problem = [make = primitive.make_problem](const Settings& settings,
                                                           const DeviceInfo& device) {
    return std::make_unique<PlacedProblem>(make(settings, device), places_of(settings));
  };
  primitive.validate = [validate = primitive.validate,
                        make = primitive.make_problem](const Settings& settings) {
    validate(settings);
    // Only the whole problem knows the size of a layout or a file.
    if (places_of(settings).max_size) std::ignore = make(settings, {});
  };
  return primitive;
}

}  // namespace gpubench
