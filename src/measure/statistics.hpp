#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gpubench {

// Samples taken back to back agree more than samples taken apart, so they are kept in rounds.
struct Samples {
  std::vector<double> ns;
  std::vector<uint32_t> round_sizes;

  void add_round(std::span<const double> round);
  [[nodiscard]] std::vector<double> round_medians() const;
};

struct Summary {
  double median_ns = 0;
  double q1_ns = 0;
  double q3_ns = 0;
  double low_ns = 0;  // the 95% confidence interval of the median
  double high_ns = 0;

  [[nodiscard]] double margin_ns() const { return high_ns - median_ns; }
  [[nodiscard]] double spread() const { return (q3_ns - q1_ns) / median_ns; }
  [[nodiscard]] bool overlaps(const Summary& other) const {
    return low_ns <= other.high_ns && other.low_ns <= high_ns;
  }
};

double quantile(std::vector<double> values, double share);
inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }
double standard_deviation(std::span<const double> values);

// How many standard errors leave the probability `tail` above them.
double student_t(double degrees_of_freedom, double tail);

// The interval is Student's over the rounds' medians, widened by half the timer's step.
// It takes two rounds or more.
Summary summarise(const Samples& samples, double step_ns);

}  // namespace gpubench
