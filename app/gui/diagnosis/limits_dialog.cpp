#include "app/gui/diagnosis/limits_dialog.h"

#include <QLocale>
#include <QRegularExpression>
#include <cmath>

#include "app/gui/common/form_dialog.h"
#include "compiler_core/base/text.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

constexpr double largest = 1e9;

QString textOf(std::optional<double> number) {
    return number ? QString::number(*number, 'g', QLocale::FloatingPointShortest) : QString();
}

Result<std::optional<double>> limitIn(const QLineEdit& field, double lowest, double highest,
                                      bool whole = false) {
    const QString typed = field.text().trimmed();
    if (typed.isEmpty()) return std::nullopt;
    bool isNumber = false;
    const double number = typed.toDouble(&isNumber);
    if (isNumber && number >= lowest && number <= highest &&
        (!whole || number == std::floor(number)))
        return number;
    const std::string title = field.accessibleName().toStdString();
    return whole ? fail("'{}' needs a whole number from {} up, not '{}'", title, lowest,
                        typed.toStdString())
                 : fail("'{}' needs a number from {} to {}, not '{}'", title, lowest, highest,
                        typed.toStdString());
}

std::vector<std::string> namesIn(const QLineEdit& field) {
    return transformed<std::string>(
        field.text().split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts),
        [](const QString& name) { return name.toStdString(); });
}

}  // namespace

bool editLimits(CompareOptions& options, QWidget* parent) {
    using views::Words;
    const Limits& limits = options.limits;
    const Expectations& expected = options.expectations;
    const std::optional<Closeness>& close = limits.allClose;
    const QString none = Words::tr("not checked");
    const QString names = Words::tr("nodes, operator kinds or modules");
    FormDialog dialog(Words::tr("Limits"), 480, parent);
    dialog.addNote(
        Words::tr("Each that is filled in must hold. With no limit on the outputs, float must be "
                  "all-close and anything else reach 20 dB."));
    dialog.addHeading(Words::tr("Outputs"));
    auto* absolute = dialog.addField("atol", Words::tr("All-close: absolute"),
                                     close ? textOf(close->absolute) : "", none);
    auto* relative = dialog.addField("rtol", Words::tr("All-close: relative"),
                                     close ? textOf(close->relative) : "", none);
    auto* steps =
        dialog.addField("maxSteps", Words::tr("Most integer steps"), textOf(limits.maxSteps), none);
    auto* snr =
        dialog.addField("minSnr", Words::tr("Least SNR (dB)"), textOf(limits.minSnrDb), none);
    auto* changed = dialog.addField("maxChanged", Words::tr("Most changed classes (%)"),
                                    textOf(limits.maxChangedPercent), none);
    dialog.addHeading(Words::tr("Graph"));
    auto* partitions =
        dialog.addField("partitions", Words::tr("Partitions"), textOf(expected.partitions), none);
    auto* delegated = dialog.addField("delegated", Words::tr("Must be delegated"),
                                      views::text(joined(expected.delegated)), names);
    auto* notDelegated = dialog.addField("notDelegated", Words::tr("Must not be delegated"),
                                         views::text(joined(expected.notDelegated)), names);
    return dialog.run([&]() -> Result<void> {
        Limits typed;
        const std::optional<double> atol = LD_TRY(limitIn(*absolute, 0, largest));
        const std::optional<double> rtol = LD_TRY(limitIn(*relative, 0, largest));
        if (const Closeness usual; atol || rtol)
            typed.allClose = {atol.value_or(usual.absolute), rtol.value_or(usual.relative)};
        typed.maxSteps = LD_TRY(limitIn(*steps, 0, largest, true));
        typed.minSnrDb = LD_TRY(limitIn(*snr, -highestSnrDb, highestSnrDb));
        typed.maxChangedPercent = LD_TRY(limitIn(*changed, 0, 100));
        const std::optional<double> count = LD_TRY(limitIn(*partitions, 0, largest, true));
        options.limits = typed;
        options.expectations = {.delegated = namesIn(*delegated),
                                .notDelegated = namesIn(*notDelegated)};
        if (count) options.expectations.partitions = static_cast<std::size_t>(*count);
        return {};
    });
}

}  // namespace lowerdeck::gui
