// Any config is read and written again, or refused. One line of KEY=VALUE is given to --set
// instead.
#include "config/reader.hpp"
#include "config/writer.hpp"
#include "primitives/catalogue.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    std::string_view text(data, size);
    std::vector<std::string> overrides;
    if (text.find('=') < text.find_first_of("{\n")) {
      overrides.emplace_back(text);
      text = R"({"workloads": [{"primitive": "scan", "size": 9}]})";
    }
    config_text(parse_config(text, "fuzzed.json", catalogue(), overrides), "");
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
