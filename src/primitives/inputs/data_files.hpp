// The keys that name a user's file of numbers: a layout's counts, or a problem's input values.
#pragma once

#include <array>
#include <memory>

#include "datafile/number_file.hpp"
#include "ops/fold.hpp"
#include "primitives/inputs/value_range.hpp"

namespace gpubench {

struct FileKeys {
  // The names are those of the five keys, in order.
  FileKeys(const std::array<std::string_view, 5>& names, std::string_view help);

  // `others`, followed by these keys.
  [[nodiscard]] Parameters after(Parameters others) const;
  [[nodiscard]] NumberFile source(const Settings& settings, uint64_t most_numbers) const;

  Key<FilePath> file;
  Key<Value> column;
  Key<FileFormat> format;
  Key<bool> header;
  Key<bool> totals;
};

// `others`, followed by the keys of the "values" object.
Parameters with_value_file(Parameters others);
bool names_value_file(const Settings& settings);

// The elements of a problem's input.
struct InputValues {
  // The size is "size" or the file's, unless a layout fixes it. Reads the file, if there is one.
  InputValues(const Settings& settings, Fold fold,
              std::optional<uint64_t> fixed_size = std::nullopt, bool are_sort_keys = false);

  // The user's elements are the timed input. Other variations are generated, and get null.
  template <class T>
  [[nodiscard]] const T* given(uint32_t variation) const {
    return variation == 0 ? static_cast<const T*>(elements.get()) : nullptr;
  }

  // A generated input of another size.
  void resize(uint64_t new_size);

  uint64_t size = 0;
  std::shared_ptr<const void> elements;
  std::optional<ValueRange> range;  // of the generated ones
  uint64_t host_bytes = 0;
  std::string origin;  // to end a description: ", from FILE (how it was read)", or nothing
};

}  // namespace gpubench
