#include "custom/custom_spec.hpp"

#include "custom/custom_problem.hpp"

namespace gpubench {

std::vector<std::filesystem::path> CustomSpec::files() const {
  std::vector<std::filesystem::path> paths;
  for (const ArraySpec& array : arrays) {
    if (array.fill.file) paths.push_back(*array.fill.file);
    if (array.expected) paths.push_back(*array.expected);
  }
  return paths;
}

Variables formula_names(const CustomSpec& spec) {
  Variables names{{"size", 1}};
  for (const std::string& number : spec.numbers) names[std::string(short_name(number))] = 1;
  for (const ArraySpec& array : spec.arrays) {
    const std::vector<uint64_t> extent(std::max<size_t>(array.extent.size(), 1), 1);
    add_extent_names(array, extent, names);
  }
  return names;
}

Primitive custom_primitive(CustomSpec spec, const Primitive& listed) {
  Primitive primitive = listed;
  primitive.custom = std::make_shared<const CustomSpec>(std::move(spec));
  // The primitive's parameters point into these, which its function keeps alive.
  const auto numbers = std::make_shared<std::vector<Parameter>>();
  for (const std::string& name : primitive.custom->numbers)
    numbers->push_back({.name = name, .domain = NumberOrName{true}, .role = ParameterRole::kSize});
  for (const Parameter& number : *numbers) primitive.parameters.push_back(&number);
  primitive.make_problem = [custom = primitive.custom, numbers](const Settings& settings,
                                                                const DeviceInfo& /*device*/) {
    return make_custom_problem(custom, *numbers, settings);
  };
  primitive.validate = [make = primitive.make_problem](const Settings& settings) {
    std::ignore = make(settings, {});
  };
  return primitive;
}

}  // namespace gpubench
