#include "app/gui/experiments/cells.h"

#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

using views::Words;

Cell countCell(std::size_t count) {
    return {QString::number(count), count};
}

Cell percentCell(double percent) {
    return {views::percentText(percent, 1), percent};
}

Cell bytesCell(std::size_t bytes) {
    return {bytes == 0 ? QString() : views::bytesText(bytes), bytes};
}

Cell ramCell(const RunResult& result, std::size_t partitions) {
    Cell cell{views::bytesText(ramOf(result)), ramOf(result)};
    if (result.estimate) {
        cell.text = Words::tr("%1, estimated").arg(cell.text);
    } else if (partitions > 0) {
        cell.text = Words::tr("%1 + delegate").arg(cell.text);
    }
    return cell;
}

Cell latencyCell(const RunResult& result) {
    if (const std::optional<Latency>& latency = result.latency) {
        return {views::millisecondsText(latency->medianMs) + ", " +
                    views::provenanceText(latency->provenance),
                latency->medianMs, views::phrase(result.device)};
    }
    const double estimated = result.estimate ? result.estimate->milliseconds() : 0;
    if (estimated == 0) return {{}, 0};
    const QString words = result.estimate->cpuOperators > 0 ? Words::tr("%1 + CPU, estimated")
                                                            : Words::tr("%1, estimated");
    return {words.arg(views::millisecondsText(estimated)),
            estimated,
            views::text(result.estimate->source),
            {},
            true};
}

views::Selection selectionOf(const std::vector<std::string>& origins) {
    views::Selection selection;
    for (const std::string& origin : origins) selection.origins << views::text(origin);
    selection.several = origins.size() > 1;
    return selection;
}

}  // namespace lowerdeck::gui
