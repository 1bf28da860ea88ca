// nerode._core: the C++ library in Python's types. The package beside it gives the public names.

#include <pybind11/stl.h>

#include <map>
#include <ranges>
#include <utility>

#include "core/valid_utf8.hpp"
#include "formats/label_words.hpp"
#include "nerode/core/version.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/kernel/features.hpp"
#include "nerode/kernel/gram.hpp"
#include "nerode/store/model_file.hpp"
#include "python/automaton.hpp"
#include "python/conversions.hpp"
#include "python/extractor.hpp"
#include "python/interruptible.hpp"
#include "python/sweep_table.hpp"

namespace nerode::python {
namespace {

using TypedOptions = std::map<std::string, std::string>;
using Threads = std::optional<int>;

template <typename Real>
py::array gram_array(const Sample& rows, const Sample& columns, const KernelSpec& spec,
                     std::uint64_t seed, Threads threads) {
  py::array_t<Real> matrix({rows.size(), columns.size()});
  const std::span<Real> entries(matrix.mutable_data(), rows.size() * columns.size());
  run_interruptibly(threads, [&](Context& context) {
    context.seed = seed;
    if (!entries.empty()) gram(rows, columns, spec, entries, context);
  });
  return matrix;
}

py::array gram_of(const py::list& strings, const std::optional<py::list>& against,
                  const std::optional<std::string>& states, const std::string& prior,
                  const std::string& estimator, std::optional<std::uint64_t> dfas, double epsilon,
                  double alpha, bool log, bool doubles, std::optional<std::size_t> alphabet_size,
                  std::uint64_t seed, Threads threads) {
  KernelSpec spec{{}, estimator_named(estimator), dfas, epsilon, alpha, log, alphabet_size};
  if (states) spec.states = naming("states", [&] { return StateRange::parse(*states); });
  spec.use(prior_named(prior));
  spec.check();
  const Sample columns = against ? sample_of(*against) : Sample();
  const Sample rows = sample_of(strings, expected_by(columns, "`against`"));
  return (log || doubles ? gram_array<double> : gram_array<float>)(rows, against ? columns : rows,
                                                                   spec, seed, threads);
}

/// The end states as [string][DFA], and the size of each DFA.
py::tuple end_states_of(const py::list& strings, const std::vector<std::string>& alphabet,
                        const std::optional<std::string>& states, const std::string& prior,
                        std::uint64_t dfas, std::uint64_t seed, Threads threads) {
  KernelSpec spec{
      .dfas = dfas, .alphabet_size = std::max(alphabet.size(), 1UZ), .prior = prior_named(prior)};
  spec.states = states ? naming("states", [&] { return StateRange::parse(*states); })
                       : usual_sizes(spec.prior);
  spec.check();
  const Sample known(Alphabet(alphabet), {});
  const Sample sample = sample_of(strings, expected_by(known, "the strings of `fit`"));
  const std::vector<DfaId> all = dfas_of(spec);
  py::array_t<std::uint16_t> ends({sample.size(), all.size()});
  const std::span entries(ends.mutable_data(), sample.size() * all.size());
  run_interruptibly(threads, [&](Context& context) {
    context.seed = seed;
    write_end_states(sample, spec, all, entries, context);
  });
  return py::make_tuple(
      ends, all | std::views::transform(&DfaId::states) | std::ranges::to<std::vector>());
}

py::tuple read_strings(const std::string& path, const TypedOptions& typed, const Model* model) {
  ReadOptions options;
  if (model != nullptr) options.expected = expected_by(*model);
  for (const auto& option : typed) set_read_option(options, option.first, option.second);
  Sample sample;
  run_interruptibly(1, [&](Context& context) { sample = read_sample(path, options, context); });
  const py::list strings = strings_of(sample, options.expected);
  const Labelling& labelling = sample.labelling();
  if (sample.traces() != Traces::none) {
    return py::make_tuple(
        strings, output_lists(sample.outputs(), sample.strings(), labelling, sample.traces()),
        py::none());
  }
  return py::make_tuple(strings, array_of(sample.labels()),
                        labelling == Labelling() ? py::none() : py::cast(labelling.names()));
}

Model learn_from(Sample sample, const std::string& name, const TypedOptions& typed, bool vote,
                 double time_limit, std::uint64_t seed, Threads threads) {
  const Method& method = method_named(name);
  MethodOptions options;
  for (const auto& option : typed) {
    options.set(option.first, option.second);
    if (!std::ranges::contains(method.options, option.first)) {
      throw InputError("the option " + option.first + " does not apply to " + name);
    }
  }
  if (!(time_limit > 0)) throw InputError("time_limit must be positive");
  Model model;
  run_interruptibly(threads, [&](Context& context) {
    context.seed = seed;
    sample = labelled_strings(std::move(sample), context);
    if (vote) sample = training_strings(majority_vote(sample, context));
    model = learn(method, sample, options, context.limited_to(time_limit));
  });
  return model;
}

Model learn_classes(const py::list& strings,
                    const py::array_t<std::int16_t, py::array::c_style>& numbers,
                    std::vector<std::string> names, std::optional<std::vector<double>> weights,
                    const std::string& method, const TypedOptions& typed, bool vote,
                    double time_limit, std::uint64_t seed, Threads threads) {
  std::vector<Label> labels(numbers.size());
  std::transform(numbers.data(), numbers.data() + numbers.size(), labels.begin(),
                 [](std::int16_t number) { return static_cast<Label>(number); });
  Sample sample = sample_of(strings, {}, std::move(labels), Labelling(std::move(names)));
  if (weights) naming("sample_weight", [&] { sample.weigh(std::move(*weights)); });
  return learn_from(std::move(sample), method, typed, vote, time_limit, seed, threads);
}

Model learn_traces(const py::list& inputs, const py::list& outputs, const std::string& method,
                   const TypedOptions& typed, double time_limit, std::uint64_t seed,
                   Threads threads) {
  return learn_from(traces_of(inputs, outputs), method, typed, false, time_limit, seed, threads);
}

const Dfa& automaton_of(const Model& model) {
  if (model.dfa() == nullptr) throw InputError("the model is no automaton");
  return *model.dfa();
}

py::list run_strings(const Model& model, const py::list& strings) {
  const Dfa& dfa = automaton_of(model);
  const Sample sample = sample_of(strings, expected_by(model));
  const Traces traces = dfa.is_mealy() ? Traces::mealy : Traces::moore;
  return output_lists(dfa.outputs(sample, traces), sample.strings(), dfa.labelling(), traces);
}

py::array_t<std::int16_t> classify_strings(const Model& model, const py::list& strings,
                                           Threads threads) {
  const Sample sample = sample_of(strings, expected_by(model));
  std::vector<Label> labels;
  run_interruptibly(threads, [&](Context& context) { labels = model.classify(sample, context); });
  return array_of(labels);
}

py::array_t<double> scores_of(const Model& model, const py::list& strings, Threads threads) {
  const Sample sample = sample_of(strings, expected_by(model));
  std::vector<double> values;
  run_interruptibly(threads, [&](Context& context) { values = model.scores(sample, context); });
  return py::array_t<double>(static_cast<py::ssize_t>(values.size()), values.data());
}

py::dict description_of(const Model& model) {
  py::dict facts;
  for (const Fact& fact : model.describe()) facts[py::str(fact.key)] = fact.value;
  return facts;
}

std::string dot_of(const Model& model) {
  if (model.dfa() == nullptr) throw InputError("only an automaton can be written as DOT");
  return dot_text(*model.dfa(), model.splitting);
}

std::vector<std::string_view> multi_class_methods() {
  std::vector<std::string_view> names;
  for (const Method& method : methods()) {
    if (method.takes != Method::Takes::two_classes) names.push_back(method.name);
  }
  return names;
}

py::dict method_summaries() {
  py::dict summaries;
  for (const Method& method : methods()) summaries[py::str(method.name)] = method.summary;
  return summaries;
}

}  // namespace
}  // namespace nerode::python

// HDF5 is not thread-safe, so what touches its files keeps the GIL.
PYBIND11_MODULE(_core, module) {
  using namespace nerode;
  using namespace nerode::python;
  // A message may name a file whose name is no UTF-8.
  static const py::handle input_error =
      py::exception<InputError>(module, "InputError", PyExc_ValueError).release();
  py::register_exception_translator(
      [](std::exception_ptr error) {  // NOLINT(performance-*): pybind11's signature.
        try {
          if (error) std::rethrow_exception(error);
        } catch (const InputError& caught) {
          PyErr_SetString(input_error.ptr(), with_keywords(caught.what()).c_str());
        }
      });
  module.attr("version") = version();
  add_automaton(module);
  py::class_<Model>(module, "Model")
      .def("automaton", automaton_of)
      .def("classes", [](const Model& model) { return model.labelling().names(); })
      .def("finished", [](const Model& model) { return model.finished; })
      .def("run", run_strings)
      .def("traces", [](const Model& model) { return name_of(model.labelling().traces()); })
      .def("classify", classify_strings)
      .def("scores", scores_of)
      .def("describe", description_of)
      .def("dot", dot_of)
      .def("save", save_model);
  add_extractor(module);
  module.def("alphabet_of",
             [](const py::list& strings) { return sample_of(strings).alphabet().texts(); });
  module.def("end_states", end_states_of);
  module.def("gram", gram_of);
  module.def("learn", learn_classes);
  module.def("learn_traces", learn_traces);
  module.def("load_model",
             [](const std::string& path) { return load_model(path, warning_context()); });
  module.def("method_options", [] {
    return method_options() | std::views::transform(&MethodOption::name) |
           std::ranges::to<std::vector>();
  });
  module.def("methods", method_summaries);
  module.def("multi_class_methods", multi_class_methods);
  module.def("means_positive",
             [](std::string_view text) { return parse_label(text) == Label::positive; });
  module.def("read_strings", read_strings);
  module.def("read_sweep", sweep_table);
}
