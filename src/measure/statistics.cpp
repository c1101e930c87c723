#include "measure/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace gpubench {

void Samples::add_round(std::span<const double> round) {
  ns.insert(ns.end(), round.begin(), round.end());
  round_sizes.push_back(static_cast<uint32_t>(round.size()));
}

std::vector<double> Samples::round_medians() const {
  std::vector<double> medians;
  auto first = ns.begin();
  for (const uint32_t size : round_sizes) {
    medians.push_back(median({first, first + size}));
    first += size;
  }
  return medians;
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(position);
  const size_t above = std::min(below + 1, values.size() - 1);
  return std::lerp(values.at(below), values.at(above), position - static_cast<double>(below));
}

double standard_deviation(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1));
}

double student_t(double degrees_of_freedom, double tail) {
  return boost::math::quantile(
      boost::math::complement(boost::math::students_t(degrees_of_freedom), tail));
}

Summary summarise(const Samples& samples, double step_ns) {
  const std::vector<double> medians = samples.round_medians();
  const auto rounds = static_cast<double>(medians.size());
  // A median's standard error is the root of pi / 2 times a mean's.
  const double between_rounds = student_t(rounds - 1, 0.025) * standard_deviation(medians) *
                                std::sqrt(std::numbers::pi / 2 / rounds);
  const double margin = std::hypot(between_rounds, step_ns / 2);
  const double middle = median(samples.ns);
  return {.median_ns = middle,
          .q1_ns = quantile(samples.ns, 0.25),
          .q3_ns = quantile(samples.ns, 0.75),
          .low_ns = std::max(middle - margin, 0.0),
          .high_ns = middle + margin};
}

}  // namespace gpubench
