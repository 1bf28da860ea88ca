// nerode._core: the C++ library in Python's types. The package beside it gives the public names.

#include <pybind11/stl.h>

#include <map>
#include <utility>

#include "formats/label_reader.hpp"
#include "nerode/core/version.hpp"
#include "nerode/formats/automaton_file.hpp"
#include "nerode/formats/labels.hpp"
#include "nerode/formats/read_sample.hpp"
#include "nerode/kernel/gram.hpp"
#include "nerode/store/model_file.hpp"
#include "python/conversions.hpp"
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
                  const std::optional<std::string>& states, const std::string& estimator,
                  std::optional<std::uint64_t> dfas, double epsilon, double alpha, bool log,
                  bool doubles, std::optional<std::size_t> alphabet_size, std::uint64_t seed,
                  Threads threads) {
  KernelSpec spec{{}, estimator_named(estimator), dfas, epsilon, alpha, log, alphabet_size};
  if (states) spec.states = naming("states", [&] { return StateRange::parse(*states); });
  spec.check();
  const Sample columns = against ? sample_of(*against) : Sample();
  const Sample rows = sample_of(strings, expected_by(columns, "`against`"));
  return (log || doubles ? gram_array<double> : gram_array<float>)(rows, against ? columns : rows,
                                                                   spec, seed, threads);
}

py::tuple read_strings(const std::string& path, const TypedOptions& typed, const Model* model) {
  ReadOptions options;
  if (model != nullptr) options.expected = expected_by(*model);
  for (const auto& option : typed) set_read_option(options, option.first, option.second);
  Sample sample;
  run_interruptibly(1, [&](Context& context) { sample = read_sample(path, options, context); });
  return py::make_tuple(strings_of(sample, options.expected), array_of(sample.labels()));
}

Model learn_model(const py::list& strings,
                  const py::array_t<std::int8_t, py::array::c_style>& classes,
                  const std::string& name, const TypedOptions& typed, bool vote, double time_limit,
                  std::uint64_t seed, Threads threads) {
  const Method& method = method_named(name);
  MethodOptions options;
  for (const auto& option : typed) {
    options.set(option.first, option.second);
    if (std::ranges::count(method.options, option.first) == 0) {
      throw InputError("the option " + option.first + " does not apply to " + name);
    }
  }
  if (!(time_limit > 0)) throw InputError("time_limit must be positive");
  std::vector<Label> labels(classes.size());
  std::transform(classes.data(), classes.data() + classes.size(), labels.begin(),
                 [](std::int8_t number) { return static_cast<Label>(number); });
  Sample sample = sample_of(strings, {}, std::move(labels));
  Model model;
  run_interruptibly(threads, [&](Context& context) {
    context.seed = seed;
    sample = labelled_strings(std::move(sample), context);
    if (vote) sample = training_strings(majority_vote(sample, context));
    model = learn(method, sample, options, context.limited_to(time_limit));
  });
  return model;
}

py::array_t<std::int8_t> classify_strings(const Model& model, const py::list& strings,
                                          Threads threads) {
  const Sample sample = sample_of(strings, expected_by(model));
  std::vector<Label> labels;
  run_interruptibly(threads, [&](Context& context) { labels = model.classify(sample, context); });
  return array_of(labels);
}

py::array_t<double> decision_values_of(const Model& model, const py::list& strings,
                                       Threads threads) {
  const Svm* const svm = std::get_if<Svm>(&model.classifier);
  if (svm == nullptr) throw InputError("only an SVM has decision values");
  const Sample sample = sample_of(strings, expected_by(model));
  std::vector<double> values;
  run_interruptibly(threads,
                    [&](Context& context) { values = svm->decision_values(sample, context); });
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
  py::class_<Model>(module, "Model")
      .def("classify", classify_strings)
      .def("decision_values", decision_values_of)
      .def("describe", description_of)
      .def("dot", dot_of)
      .def("save", save_model);
  module.def("gram", gram_of);
  module.def("learn", learn_model);
  module.def("load_model",
             [](const std::string& path) { return load_model(path, warning_context()); });
  module.def("methods", method_summaries);
  module.def("means_positive",
             [](std::string_view text) { return parse_label(text) == Label::positive; });
  module.def("read_strings", read_strings);
  module.def("read_sweep", sweep_table);
}
