#include "primitives/inputs/data_files.hpp"

#include "primitives/inputs/parameters.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const FileKeys kValueFile({"values.file", "values.column", "values.format", "values.header",
                           "values.totals"},
                          "your own input elements; their number is the size");

}  // namespace

FileKeys::FileKeys(const std::array<std::string_view, 5>& names, std::string_view help)
    : file(key_with_role<FilePath>(ParameterRole::kData, names[0], help, File{})),
      column(key_with_role<Value>(ParameterRole::kData, names[1],
                                  "the file's column, by its header or its number from 1",
                                  NumberOrName{})),
      format(key_with_role<FileFormat>(
          ParameterRole::kData, names[2],
          "how the file is read (default: by its signature or its extension)",
          Choice{{"text", "json", "binary", "binary64", "binary32"}})),
      header(key_with_role<bool>(
          ParameterRole::kData, names[3],
          "whether the table's first row is a header, where that is in doubt", Flag{})),
      totals(key_with_role<bool>(ParameterRole::kData, names[4],
                                 "whether rows that sum up others are totals, to be skipped",
                                 Flag{})) {}

Parameters FileKeys::after(Parameters others) const {
  others.insert(others.end(), {&file, &column, &format, &header, &totals});
  return others;
}

NumberFile FileKeys::source(const Settings& settings, uint64_t most_numbers) const {
  NumberFile source{.path = settings.get(file).path,
                    .format = settings.find(format),
                    .table = {.header = settings.find(header), .totals = settings.find(totals)},
                    .most_numbers = most_numbers};
  if (const auto chosen = settings.find(column)) {
    if (*chosen == whole(0)) throw BadSetting(column, "found 0; columns count from 1");
    if (const auto* number = std::get_if<uint64_t>(&*chosen)) {
      source.table.column = *number;
    } else {
      source.table.column = value_text(*chosen);
    }
  }
  return source;
}

Parameters with_value_file(Parameters others) { return kValueFile.after(std::move(others)); }

bool names_value_file(const Settings& settings) {
  return !settings.only(with_value_file({})).values().empty();
}

InputValues::InputValues(const Settings& settings, Fold fold, std::optional<uint64_t> fixed_size,
                         bool are_sort_keys)
    : range(value_range_of(settings, fold)) {
  if (range) origin = fmt::format(", values from {} to {}", range->low, range->high);
  if (!names_value_file(settings)) {
    size = fixed_size ? *fixed_size : settings.get(kSize);
    return;
  }
  NumberFile source = kValueFile.source(settings, kMostElements);
  source.may_be_infinite = fold.orders() || are_sort_keys;
  source.keeps_any_float = are_sort_keys;
  visit_fold({fold.type}, [&]<class T, Op>() {
    FileNumbers<T> read = read_numbers<T>(source);
    const auto numbers = std::make_shared<const std::vector<T>>(std::move(read.numbers));
    origin = ", from " + read.origin;
    size = numbers->size();
    elements = {numbers, numbers->data()};
    host_bytes = size * sizeof(T);
  });
  if (const auto wanted = fixed_size ? fixed_size : settings.find(kSize);
      wanted && wanted != size) {
    throw BadSetting(kValueFile.file, fmt::format("holds {} values; expected {}, which is {}",
                                                  count_text(size), count_text(*wanted),
                                                  fixed_size ? "the layout's total" : "the size"));
  }
}

void InputValues::resize(uint64_t new_size) {
  size = new_size;
  elements.reset();
  host_bytes = 0;
}

}  // namespace gpubench
