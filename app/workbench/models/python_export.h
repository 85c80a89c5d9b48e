#pragma once

#include "app/workbench/models/model_source.h"

namespace lowerdeck {

/// Runs resources/python/export_model.py on the source. With `cached`, an earlier export of the
/// same model, weights and Python is used if there is one.
Result<ResolvedModel> exportWithPython(const ModelSource& source, bool cached,
                                       const Progress& progress);

}  // namespace lowerdeck
