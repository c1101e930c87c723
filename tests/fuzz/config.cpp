// Any config is read and written again, or refused.
#include "config/reader.hpp"
#include "config/writer.hpp"
#include "primitives/catalogue.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    config_text(parse_config({data, size}, "fuzzed.json", catalogue()), "");
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
