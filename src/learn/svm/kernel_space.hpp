#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nerode/kernel/features.hpp"

namespace nerode {

/// Numbered strings under a kernel, up to a constant. A weighted sum of them is held as `width()`
/// numbers.
class KernelSpace {
 public:
  virtual ~KernelSpace() = default;

  [[nodiscard]] virtual std::size_t width() const = 0;
  /// About the numbers that `value` and `add` touch.
  [[nodiscard]] virtual std::size_t work_a_step() const = 0;
  /// The kernel of a string with itself, and with a sum.
  [[nodiscard]] virtual double own(std::size_t row) const = 0;
  [[nodiscard]] virtual double value(std::size_t row, std::span<const double> sum) const = 0;
  virtual void add(std::size_t row, double weight, std::span<double> sum) const = 0;
  /// A hint that the row comes soon.
  virtual void expect(std::size_t /*row*/) const {}
};

/// By a square Gram matrix, which it refers to.
class MatrixSpace final : public KernelSpace {
 public:
  MatrixSpace(std::span<const float> matrix, std::size_t size) : matrix_(matrix), size_(size) {}

  [[nodiscard]] std::size_t width() const override { return size_; }
  [[nodiscard]] std::size_t work_a_step() const override { return size_ / 4 + 1; }
  [[nodiscard]] double own(std::size_t row) const override { return matrix_[row * (size_ + 1)]; }
  [[nodiscard]] double value(std::size_t row, std::span<const double> sum) const override {
    return sum[row];
  }
  void add(std::size_t row, double weight, std::span<double> sum) const override;

 private:
  std::span<const float> matrix_;
  std::size_t size_;
};

/// By end states, at a byte for each string and DFA.
class FeatureSpace final : public KernelSpace {
 public:
  static constexpr std::size_t kMostStates = 256;

  FeatureSpace(const Sample& sample, const KernelSpec& spec, std::span<const DfaId> dfas,
               const Context& context);

  [[nodiscard]] std::size_t width() const override { return dfas_ * stride_; }
  [[nodiscard]] std::size_t work_a_step() const override { return dfas_; }
  [[nodiscard]] double own(std::size_t /*row*/) const override { return 0.25; }
  [[nodiscard]] double value(std::size_t row, std::span<const double> sum) const override;
  void add(std::size_t row, double weight, std::span<double> sum) const override;
  void expect(std::size_t row) const override;

 private:
  std::size_t dfas_;
  std::size_t stride_;  ///< The most states of any.
  std::vector<std::uint8_t> ends_;
};

}  // namespace nerode
