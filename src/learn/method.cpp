#include "nerode/learn/method.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "nerode/merge/dufa.hpp"

namespace nerode {

SampleSize size_of(const Sample& sample) {
  return {.strings = static_cast<double>(sample.size()),
          .symbols = static_cast<double>(sample.strings().symbols().size()),
          .alphabet = static_cast<double>(sample.alphabet().size())};
}

const Method& method_named(std::string_view name) {
  std::string names;
  for (const Method& method : methods()) {
    if (method.name == name) return method;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", method.name);
  }
  throw InputError(fmt::format("'{}' is not a method; choose from {}", name, names));
}

Model learn(const Method& method, const Sample& sample, const MethodOptions& options,
            const Context& context) {
  if (sample.count(Label::unknown) == sample.size()) {
    throw InputError("there is no labelled string to learn from");
  }
  Fit fit{.sample = &sample, .seed = context.seed};
  const bool has_deadline = context.deadline != Clock::time_point::max();
  if (!has_deadline) fit.time_limit = method.default_time_limit;
  if (!method.base.empty()) {
    // A contradiction should show before the base has spent its time.
    if (method.guarantees.consistent) refuse_contradictions(sample, context);
    const double half = has_deadline ? -seconds_since(context.deadline) / 2 : kNoTimeLimit;
    method_named(method.base).fit({&fit, 1}, options, context.limited_to(half));
  }
  method.fit({&fit, 1}, options, context);

  if (fit.error) std::rethrow_exception(fit.error);
  if (!fit.model) {
    context.throw_if_stop_requested();
    throw std::runtime_error(fmt::format("{} had no model yet at the time limit", method.name));
  }
  fit.model->method = method.name;
  fit.model->splitting = sample.origin().splitting;
  if (fit.cut_short) fit.model->facts.push_back({"finished", "no"});
  return std::move(*fit.model);
}

}  // namespace nerode
