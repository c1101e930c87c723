#include "custom/custom_problem.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/fingerprint.hpp"
#include "custom/array_check.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/numbers.hpp"

namespace gpubench {
namespace {

// The ports are the arrays, and then a copy of the start of each that is in place.
struct CustomArrays {
  std::shared_ptr<const CustomSpec> spec;
  std::vector<Array> arrays;
  std::vector<size_t> array_of_port;
};

class CustomData final : public DataSet {
 public:
  CustomData(std::shared_ptr<const CustomArrays> all, Random random)
      : all_(std::move(all)), random_(random), learned_(all_->arrays.size()) {}

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    const Array& array = all_->arrays[all_->array_of_port[static_cast<size_t>(port)]];
    array.fill(random_.fork(hash_of(array.spec.name)), offset, block);
  }

  // Comparing with a reference that gave nothing would pass any kernel that does nothing.
  [[nodiscard]] Fault learn(Outputs& outputs) override {
    bool has_answer = false;
    bool has_room = false;
    for (size_t index = 0; index < learned_.size(); ++index) {
      const Array& array = all_->arrays[index];
      if (!array.spec.is_checked()) continue;
      learned_[index] = read_output(array, static_cast<BufferId>(index), outputs);
      has_answer = has_answer || (!is_blank(array, learned_[index]) && !is_as_it_started(index));
      has_room |= array.elements > 0;
    }
    return has_room && !has_answer ? Fault("its outputs hold nothing written, or only NaN")
                                   : std::nullopt;
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    const CustomSpec& spec = *all_->spec;
    for (size_t index = 0; index < learned_.size(); ++index) {
      const Array& array = all_->arrays[index];
      const std::vector<std::byte>& expected =
          array.spec.expected ? array.expected : learned_[index];
      if (expected.empty()) continue;
      if (Fault fault =
              check_array(array, static_cast<BufferId>(index), outputs, expected, spec.tolerance))
        return fault;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_as_it_started(size_t index) const {
    if (all_->arrays[index].spec.role != ArrayRole::kInout) return false;
    std::vector<std::byte> start(learned_[index].size());
    fill(static_cast<BufferId>(index), 0, start);
    return start == learned_[index];
  }

  std::shared_ptr<const CustomArrays> all_;
  Random random_;
  std::vector<std::vector<std::byte>> learned_;  // by array
};

class CustomProblem final : public Problem {
 public:
  CustomProblem(std::shared_ptr<const CustomSpec> spec, Variables variables, uint64_t seed)
      : all_(std::make_shared<CustomArrays>(CustomArrays{std::move(spec)})), seed_(seed) {
    std::vector<std::string> texts;
    for (const auto& [name, value] : variables) texts.push_back(fmt::format("{} {}", name, value));
    for (const ArraySpec& each : all_->spec->arrays) {
      const Array& array = all_->arrays.emplace_back(each, variables);
      add_extent_names(each, array.extent, variables);
      all_->array_of_port.push_back(shape_.ports.size());
      shape_.ports.push_back(array.port());
      if (each.role != ArrayRole::kScratch) texts.push_back(array.text());
      shape_.work = std::max(shape_.work, array.elements);
      shape_.host_bytes += array.contents.size() + (each.is_checked() ? array.bytes() : 0);
    }
    add_starts();
    const auto size = variables.find("size");
    shape_.items = size != variables.end() ? as_whole(size->second).value_or(0)
                                           : all_->arrays.front().elements;
    shape_.description = fmt::format("{}", fmt::join(texts, ", "));
    shape_.has_check = all_->spec->check != CheckKind::kNone;
    variables.try_emplace("size", shape_.items);
    if (const auto& bytes = all_->spec->bytes) scale_ceiling(*bytes, variables);
    shape_.contract = {.size = shape_.items, .variables = std::move(variables), .is_custom = true};
  }

  [[nodiscard]] ProblemShape shape() const override { return shape_; }

  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override {
    return std::make_unique<CustomData>(all_, Random(seed_).fork(variation));
  }

  // Expected files fit only the timed input.
  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override {
    if (all_->spec->check != CheckKind::kAgainst ||
        std::ranges::none_of(all_->arrays, &Array::is_random))
      return 1;
    return thoroughness == Thoroughness::kRun ? 2 : 8;
  }

  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t /*factor*/) const override {
    throw Unsupported("your own problem has only the sizes of its config");
  }

 private:
  void add_starts() {
    for (size_t index = 0; index < all_->arrays.size(); ++index) {
      if (all_->arrays[index].spec.role != ArrayRole::kInout) continue;
      Port& port = shape_.ports[index];
      port.starts_as = static_cast<BufferId>(shape_.ports.size());
      all_->array_of_port.push_back(index);
      shape_.ports.push_back({.name = "the start of " + port.name,
                              .bytes = port.bytes,
                              .least_bytes = port.bytes,
                              .is_hidden = true});
    }
  }

  void scale_ceiling(const Formula& bytes, const Variables& variables) {
    uint64_t total = 0;
    for (const Port& port : shape_.ports) total += port.least_bytes;
    const uint64_t wanted = bytes.whole(variables, total);
    uint64_t reached = 0;
    uint64_t given = 0;
    for (Port& port : shape_.ports) {
      reached += port.least_bytes;
      const double share =
          reached == total ? 1 : static_cast<double>(reached) / static_cast<double>(total);
      port.ceiling_bytes = std::min(
          static_cast<uint64_t>(share * static_cast<double>(wanted)) - given, port.least_bytes);
      given += port.moved_bytes();
    }
  }

  std::shared_ptr<CustomArrays> all_;
  uint64_t seed_;
  ProblemShape shape_;
};

}  // namespace

std::unique_ptr<Problem> make_custom_problem(std::shared_ptr<const CustomSpec> spec,
                                             std::span<const Parameter> numbers,
                                             const Settings& settings) {
  Variables variables;
  for (const Parameter& parameter : numbers) {
    const auto given = settings.values().find(parameter.name);
    if (given == settings.values().end())
      throw BadSetting(parameter, "is missing; expected a number");
    const std::string text = value_text(given->second);
    const auto number = number_of(text);
    if (!number) throw BadSetting(parameter, fmt::format("found \"{}\"; expected a number", text));
    if (short_name(parameter.name) == "size" && !as_whole(number))
      throw BadSetting(parameter, fmt::format("found {}; expected a whole number", text));
    variables[std::string(short_name(parameter.name))] = *number;
  }
  return std::make_unique<CustomProblem>(std::move(spec), std::move(variables),
                                         settings.get(kSeed));
}

}  // namespace gpubench
