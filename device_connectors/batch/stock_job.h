#pragma once

#include "device_connectors/batch/android.h"
#include "device_connectors/batch/phone_folder.h"
#include "device_connectors/batch/runner_scripts.h"

namespace lowerdeck::batch {

/// What a job on one of ExecuTorch's example runners works with.
struct StockSetup {
    Transport& transport;
    PhoneFolder& folder;
    const Kit& kit;
    Installed installed;  // all but the program
    std::optional<HtpNeeds> htp;
    const AndroidSettings& settings;
};

/// Sends the program and the samples, and starts the runner for each batch, for the timed runs and
/// for the traced ones.
Result<JobReport> runOnStockRunner(const StockSetup& setup, const Job& job,
                                   const Progress& progress);

}  // namespace lowerdeck::batch
