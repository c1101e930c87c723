#include "config/json.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr size_t kDeepestNesting = 32;
constexpr size_t kMostKeys = 256;

// A pass that builds nothing, so that a bad file is refused before it costs memory.
class Inspector final : public Json::json_sax_t {
 public:
  Inspector(std::string_view text, const std::string& file, uint64_t most_values)
      : text_(text), file_(file), most_values_(most_values) {}

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return count_value();
  }
  bool string(string_t& /*value*/) override { return count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(size_t /*size*/) override { return open(); }
  bool start_array(size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) {
      throw InputError("{}: the key \"{}\" appears twice in one object", file_, printable(name));
    }
    if (keys_.back().size() > kMostKeys) {
      throw InputError("{}: an object has more than {} keys", file_, kMostKeys);
    }
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view before = text_.substr(0, std::max<size_t>(position, 1) - 1);
    // The library's message starts with its own name for the error, and often a position.
    std::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    cause.remove_prefix((dash != std::string_view::npos ? dash : cause.find("] ")) + 2);
    throw InputError("{}: line {}, column {}: not valid JSON in UTF-8: {}", file_,
                     std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'),
                     printable(trimmed(cause.substr(0, 200))));
  }

 private:
  bool count_value() {
    if (++values_ > most_values_)
      throw InputError("{}: has more than {} values", file_, count_text(most_values_));
    return true;
  }

  bool open() {
    if (keys_.size() == kDeepestNesting) {
      throw InputError("{}: nested more than {} deep", file_, kDeepestNesting);
    }
    keys_.emplace_back();
    return count_value();
  }

  bool close() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& file_;
  uint64_t most_values_;
  uint64_t values_ = 0;
  std::vector<std::set<std::string>> keys_;
};

std::string found_text(const Json& json) {
  constexpr size_t kLongest = 60;
  const std::string text = json.dump(-1, ' ', true, Json::error_handler_t::replace);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

}  // namespace

Json parse_json(std::string_view text, const std::string& file, uint64_t most_values) {
  Inspector inspector(text, file, most_values);
  Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

std::string json_text(const Json& json, int indent) {
  return printable_json(json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

Node Node::child(const Json& value, std::string_view key) const {
  return {value, file_, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", printable(key))};
}

Node Node::element(size_t index) const {
  return {json_->at(index), file_, fmt::format("{}[{}]", path_, index)};
}

std::vector<Node> Node::one_or_many() const {
  if (!json_->is_array()) return {*this};
  if (json_->empty()) expected("at least one value");
  if (json_->size() > kMostCases)
    fail(fmt::format("has more than {} values", count_text(kMostCases)));
  std::vector<Node> nodes;
  nodes.reserve(json_->size());
  for (size_t index = 0; index < json_->size(); ++index) nodes.push_back(element(index));
  return nodes;
}

void Node::fail(std::string_view message) const { throw InputError("{}: {}", place(), message); }

void Node::expected(std::string_view what) const {
  fail(fmt::format("found {}; expected {}", found_text(*json_), what));
}

}  // namespace gpubench
