#include "python/sweep_table.hpp"

#include <pybind11/stl.h>

#include <functional>

#include "python/conversions.hpp"
#include "store/sweep_file.hpp"

namespace nerode::python {
namespace {

template <typename Item, typename Field>
py::array column_of(const std::vector<Item>& items, Field field) {
  py::array_t<std::decay_t<std::invoke_result_t<Field, Item>>> column(
      static_cast<py::ssize_t>(items.size()));
  auto* next = column.mutable_data();
  for (const Item& item : items) *next++ = std::invoke(field, item);
  return column;
}

/// One Python string for each name, however many rows share it.
py::object named(const std::vector<std::string>& names, const py::array& indices) {
  return py::module_::import("numpy").attr("array")(names, "object")[indices];
}

}  // namespace

py::dict sweep_table(const std::string& path) {
  const SweepResults results = read_sweep(path);
  const std::vector<Row>& rows = results.rows;
  std::vector<RunKey> keys;
  std::vector<std::string> reasons = {""};
  std::vector<std::size_t> reason_places;
  for (const Row& row : rows) {
    keys.push_back(results.shape.key(keys.size()));
    reason_places.push_back(row.reason.front() == '\0' ? 0 : reasons.size());
    if (reason_places.back() != 0) reasons.emplace_back(row.reason.data());
  }
  py::dict table;
  table["problem"] = named(results.shape.problems, column_of(keys, &RunKey::problem));
  table["sample"] = column_of(keys, &RunKey::sample);
  table["trial"] = column_of(keys, &RunKey::trial);
  table["method"] = named(results.shape.methods, column_of(keys, &RunKey::method));
  table["status"] =
      named({"pending", "done", "timed out", "failed"},
            column_of(rows, [](const Row& row) { return static_cast<std::uint8_t>(row.status); }));
  table["pos"] = column_of(rows, &Row::pos);
  table["neg"] = column_of(rows, &Row::neg);
  table["tot"] = column_of(rows, &Row::tot);
  table["balanced"] = column_of(rows, [](const Row& row) {
    return row.classes == 2 ? (row.pos + row.neg) / 2 : row.balanced;
  });
  table["baseline"] = column_of(rows, &Row::baseline);
  table["success"] = column_of(rows, [](const Row& row) { return row.success == 1; });
  table["states"] = column_of(rows, &Row::states);
  table["epochs"] = column_of(rows, &Row::epochs);
  table["converged"] = column_of(rows, [](const Row& row) {
    return row.converged < 0 ? kNoRate : static_cast<float>(row.converged);
  });
  table["seconds"] = column_of(rows, &Row::seconds);
  table["reason"] = named(reasons, column_of(reason_places, std::identity()));
  return table;
}

}  // namespace nerode::python
