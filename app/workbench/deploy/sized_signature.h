#pragma once

#include "app/workbench/deploy/evaluation.h"

namespace lowerdeck {

/// A finished program's dynamic tensors at the size of the data's first sample, which runs once to
/// show the outputs'. The job then sends those shapes. Data that fits the largest changes nothing.
Result<void> sizeToData(Signature& signature, Job& job, Device& device, const DataSource& source,
                        const Progress& progress);

}  // namespace lowerdeck
