// Raw numbers have no header, so only their bytes can show that a file is something else.
#pragma once

#include "datafile/packed.hpp"

namespace gpubench {

// Throws InputError, naming the kind, for an archive, UTF-16 or UTF-32.
void refuse_foreign_file(const std::string& name, std::string_view bytes);

// Throws InputError if the bytes look like text, or like numbers that are twice as wide.
void refuse_doubtful_raw(const std::string& name, const Packed& numbers);

}  // namespace gpubench
