#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/shader_supply.hpp"

namespace gpubench {

// `init` writes it where only the user knows the value.
inline constexpr std::string_view kToFillIn = "FILL IN";

// Arithmetic from a config, such as "4 * ceil(size / GROUP)": numbers, names, + - * / ^, brackets,
// ceil, floor, log2, min and max. Division keeps fractions.
struct Formula {
  std::string text;
  std::string origin;  // "FILE: PATH", for messages

  // Throws InputError for bad syntax or a name that is not among the variables.
  [[nodiscard]] double value(const Variables& variables) const;
  // Rounded up. Also throws InputError if that is negative or over `most`.
  [[nodiscard]] uint64_t whole(const Variables& variables, uint64_t most) const;

  bool operator==(const Formula& other) const { return text == other.text; }
};

// The value of a number, or of a formula that has no names.
std::optional<double> number_of(std::string_view text);

}  // namespace gpubench
