#include "views/deploy/board_words.h"

#include <QLocale>

#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

QString readingsOf(const Conditions& conditions) {
    const auto fixed = [](double number, int decimals) {
        return QLocale().toString(number, 'f', decimals);
    };
    QStringList parts;
    if (!conditions.governor.empty())
        parts << Words::tr("governor %1").arg(text(conditions.governor));
    if (const auto clock = conditions.clockMhz) {
        const auto highest = conditions.highestClockMhz;
        parts << (highest ? Words::tr("%1 of %2 MHz").arg(fixed(*clock, 0), fixed(*highest, 0))
                          : Words::tr("%1 MHz").arg(fixed(*clock, 0)));
    }
    if (const auto after = conditions.celsiusAfter) {
        const auto before = conditions.celsiusBefore;
        parts << (before ? Words::tr("%1 to %2 °C").arg(fixed(*before, 1), fixed(*after, 1))
                         : Words::tr("%1 °C").arg(fixed(*after, 1)));
    }
    if (!conditions.cores.empty()) parts << Words::tr("cores %1").arg(text(conditions.cores));
    return dotted(parts);
}

}  // namespace

QStringList boardLines(const RunResult& result) {
    const BoardRecord& board = result.board;
    const Conditions conditions = board.conditions.value_or(Conditions());
    QStringList lines;
    if (const QString readings = readingsOf(conditions); !readings.isEmpty()) {
        lines << Words::tr("Conditions, measured: %1").arg(readings);
    }
    if (!conditions.throttling.empty()) {
        lines << Words::tr("Throttled: %1").arg(text(conditions.throttling));
    }
    for (const auto& [name, count] : board.counters) {
        lines << Words::tr("%1: %2, %3")
                     .arg(phrase(name), countText(count),
                          provenanceText(counterProvenance(result)));
    }
    if (!ranOnThisComputer(result) && board.programBytesSent + board.dataBytesSent > 0) {
        lines << Words::tr("Sent %1 of program and %2 of data")
                     .arg(bytesText(board.programBytesSent), bytesText(board.dataBytesSent));
    }
    return lines;
}

}  // namespace lowerdeck::views
