#pragma once

namespace lowerdeck {

/// Call first in `main`. Calibration frees and takes the same few megabytes for every sample; by
/// default they would go back to the system each time, and return through page faults.
void keepFreedMemoryAtHand();

}  // namespace lowerdeck
