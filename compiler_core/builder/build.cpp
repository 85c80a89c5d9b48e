#include "compiler_core/builder/build.h"

#include "compiler_core/pipeline/calibration.h"

namespace lowerdeck {

const TrainingRecord* trainingOf(const Build& build) {
    const auto& tuning = build.model->tuning;
    return tuning && tuning->training ? &*tuning->training : nullptr;
}

Result<std::unique_ptr<DataSet>> openFloatSamples(const Build& build, const DataSource& source) {
    return openCalibrationData(*build.model, build.recipe, located(source, *build.resolved),
                               build.resolved->hints);
}

}  // namespace lowerdeck
