#include "nerode/learn/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/parse_number.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMostEpochs = 1'000'000'000;

template <typename Number>
Number number_in(std::string_view text, Number least, Number most) {
  const auto value = parse_number<Number>(text);
  if (!(value >= least && value <= most)) {
    throw InputError(fmt::format("'{}' is not a {} from {} to {}", text,
                                 std::is_integral_v<Number> ? "whole number" : "number", least,
                                 most));
  }
  return *value;
}

std::size_t count_in(std::string_view text, std::size_t least, std::size_t most) {
  return number_in(text, least, most);
}

template <typename Parse>
auto unless_auto(std::string_view text, Parse parse) {
  return text == "auto" ? std::nullopt : std::optional(parse());
}

template <typename Value>
std::string shown(const Value& value) {
  return fmt::format("{}", value);
}

std::string shown(const StateRange& range) {
  return fmt::format("{}..{}", range.first, range.last);
}

template <typename Value>
std::string shown(const std::optional<Value>& value) {
  return value ? shown(*value) : "auto";
}

using Options = MethodOptions;
using Text = std::string_view;

constexpr auto kOptions = std::to_array<MethodOption>({
    {"hidden", "N", "hidden units of a net; auto is 8, or the paper's number for L1 to L15",
     [](Options& all, Text text) {
       all.hidden = unless_auto(text, [text] { return count_in(text, 1, kMaxHiddenUnits); });
     },
     [](const Options& all) { return shown(all.hidden); }},
    {"second-order-bias", "", "give a second-order net a bias for each unit and symbol",
     [](Options& all, Text text) { all.second_order_bias = parse_switch(text); },
     [](const Options& all) { return shown(all.second_order_bias); }},
    {"rate", "R", "learning rate of a net",
     [](Options& all, Text text) { all.training.rate = number_in(text, 1e-9, 100.0); },
     [](const Options& all) { return shown(all.training.rate); }},
    {"momentum", "M", "share of a net's last update that it repeats",
     [](Options& all, Text text) { all.training.momentum = number_in(text, 0.0, 0.9999); },
     [](const Options& all) { return shown(all.training.momentum); }},
    {"tolerance", "T", "a net has converged when every output is this near its target",
     [](Options& all, Text text) { all.training.tolerance = number_in(text, 0.0, 0.5); },
     [](const Options& all) { return shown(all.training.tolerance); }},
    {"min-epochs", "N", "epochs before a net may count as converged",
     [](Options& all, Text text) { all.training.min_epochs = count_in(text, 1, kMostEpochs); },
     [](const Options& all) { return shown(all.training.min_epochs); }},
    {"max-epochs", "N", "epochs after which a net stops, converged or not",
     [](Options& all, Text text) { all.training.max_epochs = count_in(text, 1, kMostEpochs); },
     [](const Options& all) { return shown(all.training.max_epochs); }},
    {"candidates", "K", "closest pairs of clusters that DUFA extraction tries to merge",
     [](Options& all, Text text) { all.dufa.candidates = count_in(text, 1, 100'000); },
     [](const Options& all) { return shown(all.dufa.candidates); }},
    {"width", "W", "hypotheses that beam search keeps; auto widens until the time limit",
     [](Options& all, Text text) {
       all.beam.width = unless_auto(text, [text] { return count_in(text, 1, kMaxBeamWidth); });
     },
     [](const Options& all) { return shown(all.beam.width); }},
    {"max-states", "N", "the most states of the automaton; auto lets the sample decide",
     [](Options& all, Text text) {
       all.posterior.max_states =
           unless_auto(text, [text] { return count_in(text, 1, 1'000'000); });
     },
     [](const Options& all) { return shown(all.posterior.max_states); }},
    {"effort", "SECONDS",
     "the work of a search, as one core's seconds; auto is 16, or what ‹time-limit› buys",
     [](Options& all, Text text) {
       all.posterior.effort = unless_auto(text, [text] { return number_in(text, 0.01, 1e9); });
     },
     [](const Options& all) { return shown(all.posterior.effort); }},
    {"kernel", "K", "the SVM's kernel: mean (of P_n over ‹states›) or universal",
     [](Options& all, Text text) {
       if (text != "mean" && text != "universal")
         throw InputError(fmt::format("'{}' is neither mean nor universal", text));
       all.svm.universal = text == "universal";
     },
     [](const Options& all) { return shown(all.svm.universal ? "universal" : "mean"); }},
    {"states", "A[..B]", "sizes of the DFAs in the SVM's kernel; auto validates",
     [](Options& all, Text text) {
       all.svm.states = unless_auto(text, [text] { return StateRange::parse(text); });
     },
     [](const Options& all) { return shown(all.svm.states); }},
    {"cost", "C", "the SVM's cost of a margin error; auto validates",
     [](Options& all, Text text) {
       all.svm.cost = unless_auto(text, [text] { return number_in(text, 1e-9, 1e9); });
     },
     [](const Options& all) { return shown(all.svm.cost); }},
    {"dfas", "M", "random DFAs of each size that the SVM draws, or draws in each round",
     [](Options& all, Text text) { all.svm.dfas = count_in(text, 1, kMaxDfas); },
     [](const Options& all) { return shown(all.svm.dfas); }},
    {"prior", "NAME", "how the SVM's DFAs are drawn: uniform, sticky or motif; auto validates",
     [](Options& all, Text text) {
       all.svm.prior = unless_auto(text, [text] { return prior_named(text); });
     },
     [](const Options& all) {
       return shown(all.svm.prior.transform([](Prior prior) { return name_of(prior); }));
     }},
    {"select", "yes|no",
     "keep only the DFAs that say most of the labels; auto does from 50 strings on",
     [](Options& all, Text text) {
       all.svm.select = unless_auto(text, [text] { return parse_switch(text); });
     },
     [](const Options& all) { return shown(all.svm.select); }},
});

}  // namespace

std::span<const MethodOption> method_options() { return kOptions; }

void MethodOptions::set(std::string_view name, std::string_view text) {
  set_option(method_options(), *this, name, text);
}

}  // namespace nerode
