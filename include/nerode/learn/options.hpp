#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nerode/core/option.hpp"
#include "nerode/learn/svm.hpp"
#include "nerode/merge/beam.hpp"
#include "nerode/merge/counts.hpp"
#include "nerode/merge/dufa.hpp"
#include "nerode/neural/train.hpp"

namespace nerode {

inline constexpr std::size_t kDefaultHiddenUnits = 8;

/// The settings of every method. A method reads those that its row names.
struct MethodOptions {
  /// None: in a sweep the problem's own number, and otherwise kDefaultHiddenUnits.
  std::optional<std::size_t> hidden = {};
  bool second_order_bias = false;
  TrainingOptions training = {};
  DufaOptions dufa = {};
  BeamOptions beam = {};
  PosteriorOptions posterior = {};
  SvmOptions svm = {};

  /// Sets the option of that name from text, as the command line, grid files and Python give it.
  /// Throws InputError, naming the option, for an unknown name or a bad value.
  void set(std::string_view name, std::string_view text);
};

using MethodOption = OptionRow<MethodOptions>;
std::span<const MethodOption> method_options();

}  // namespace nerode
