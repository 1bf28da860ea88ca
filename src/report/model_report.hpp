#pragma once

#include <string>

#include "nerode/learn/model.hpp"
#include "report/document.hpp"

namespace nerode {

/// CSV has the model's facts alone, and only HTML draws an automaton.
Document model_document(const Model& model, const std::string& name, ReportFormat format);

}  // namespace nerode
