#include "primitives/common/data_files.hpp"

#include "primitives/common/parameters.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const FileKeys kValueFile("values.file", "values.column", "values.format",
                          "your own input elements; their number is the size");

}  // namespace

FileKeys::FileKeys(std::string_view file_name, std::string_view column_name,
                   std::string_view format_name, std::string_view help)
    : file{{file_name, help, File{}}},
      column{
          {column_name, "the file's column, by its header or its number from 1", NumberOrName{}}},
      format{{format_name, "how the file is read (default: by its extension)",
              Choice{{"text", "json", "binary", "binary64"}}}} {}

NumberFile FileKeys::source(const Settings& settings, uint64_t most_numbers) const {
  NumberFile source{.path = settings.get(file).path,
                    .format = settings.find(format),
                    .most_numbers = most_numbers};
  if (const auto chosen = settings.find(column)) {
    if (*chosen == whole(0)) throw BadSetting(column, "found 0; columns count from 1");
    if (const auto* number = std::get_if<uint64_t>(&*chosen)) {
      source.column = *number;
    } else {
      source.column = value_text(*chosen);
    }
  }
  return source;
}

Parameters with_value_file(Parameters others) {
  others.insert(others.end(), {&kValueFile.file, &kValueFile.column, &kValueFile.format});
  return others;
}

bool names_value_file(const Settings& settings) {
  return !settings.only(with_value_file({})).values().empty();
}

InputValues::InputValues(const Settings& settings, ElementType type,
                         std::optional<uint64_t> fixed_size) {
  if (!names_value_file(settings)) {
    size = fixed_size ? *fixed_size : settings.get(kSize);
    return;
  }
  visit_fold({type}, [&]<class T, Op>() {
    const auto numbers = std::make_shared<const std::vector<T>>(
        read_numbers<T>(kValueFile.source(settings, kMostElements)));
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
