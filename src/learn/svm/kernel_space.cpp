#include "learn/svm/kernel_space.hpp"

#include <algorithm>
#include <array>

#include "core/huge_pages.hpp"

namespace nerode {

void MatrixSpace::add(std::size_t row, double weight, std::span<double> sum) const {
  const float* const entries = &matrix_[row * size_];
  for (std::size_t column = 0; column < sum.size(); ++column)
    sum[column] += weight * entries[column];
}

FeatureSpace::FeatureSpace(const Sample& sample, const KernelSpec& spec,
                           std::span<const DfaId> dfas, const Context& context)
    : dfas_(dfas.size()), stride_(std::ranges::max(dfas).states) {
  reserve_in_huge_pages(ends_, sample.size() * dfas_);
  ends_.resize(sample.size() * dfas_);
  write_end_states(sample, spec, dfas, std::span(ends_), context);
}

double FeatureSpace::value(std::size_t row, std::span<const double> sum) const {
  const std::uint8_t* const ends = &ends_[row * dfas_];
  const double* weights = sum.data();
  std::array<double, 4> parts{};
  std::size_t dfa = 0;
  for (; dfa + parts.size() <= dfas_; dfa += parts.size()) {
    for (std::size_t part = 0; part < parts.size(); ++part, weights += stride_)
      parts[part] += weights[ends[dfa + part]];
  }
  for (; dfa < dfas_; ++dfa, weights += stride_) parts[0] += weights[ends[dfa]];
  return parts[0] + parts[1] + parts[2] + parts[3];
}

void FeatureSpace::add(std::size_t row, double weight, std::span<double> sum) const {
  const double share = weight / static_cast<double>(4 * dfas_);
  double* weights = sum.data();
#pragma GCC unroll 4
  for (const std::uint8_t end : std::span(ends_).subspan(row * dfas_, dfas_)) {
    weights[end] += share;
    weights += stride_;
  }
}

void FeatureSpace::expect(std::size_t row) const {
  for (std::size_t dfa = 0; dfa < std::min(dfas_, 1024UZ); dfa += 64)
    __builtin_prefetch(&ends_[row * dfas_ + dfa]);
}

}  // namespace nerode
