#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "store/gram_export.hpp"

namespace nerode::cli {
namespace {

void run_export_command(Call& call) {
  const std::string output = output_path(call.arguments);
  const std::string format = output.ends_with(".npy")
                                 ? call.arguments.text("format").value_or("npy")
                                 : call.arguments.required("format");
  if (format != "npy" && format != "libsvm") {
    throw InputError(fmt::format("--format is npy or libsvm, not '{}'", format));
  }
  const GramReader gram(call.arguments.operands()[0]);
  stop_on_signals(call.context);
  try {
    (format == "npy" ? export_npy : export_libsvm)(gram, output, call.arguments.has("overwrite"),
                                                   call.context);
  } catch (const Interrupted&) {
    throw std::runtime_error("stopped by a signal; no file was written");
  }
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a Gram matrix for NumPy or LIBSVM",
          .usage = "GRAM.h5 --format npy|libsvm -o FILE",
          .least_operands = 1,
          .most_operands = 1,
          .options =
              joined({output_options("FILE", "where the matrix goes"),
                      {{"format", "NAME", "npy, or libsvm for svm-train -t 4 and svm-predict"}}}),
          .example = "nerode export train.h5 --format libsvm -o train.libsvm",
          .run = run_export_command};
}

}  // namespace nerode::cli
