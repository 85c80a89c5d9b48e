#include "app/gui/diagnosis/limits_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QRegularExpression>
#include <cmath>

#include "compiler_core/base/text.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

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
    std::vector<std::string> names;
    for (const QString& name :
         field.text().split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts))
        names.push_back(name.toStdString());
    return names;
}

}  // namespace

LimitsDialog::LimitsDialog(const Limits& limits, const Expectations& expectations, QWidget* parent)
    : QDialog(parent), form_(new QFormLayout(this)) {
    setWindowTitle(tr("Limits"));
    setMinimumWidth(480);
    form_->setContentsMargins(20, 16, 20, 16);
    form_->addRow(views::plainLabel(windowTitle(), "title"));
    form_->addRow(views::paragraph(tr("Each that is filled in must hold. With no limit on the "
                                      "outputs, float must be all-close and anything else reach "
                                      "20 dB."),
                                   "muted"));
    const std::optional<Closeness>& close = limits.allClose;
    const QString none = tr("not checked");
    form_->addRow(views::plainLabel(tr("Outputs"), "heading"));
    absolute_ =
        addField("atol", tr("All-close: absolute"), close ? textOf(close->absolute) : "", none);
    relative_ =
        addField("rtol", tr("All-close: relative"), close ? textOf(close->relative) : "", none);
    steps_ = addField("maxSteps", tr("Most integer steps"), textOf(limits.maxSteps), none);
    snr_ = addField("minSnr", tr("Least SNR (dB)"), textOf(limits.minSnrDb), none);
    changed_ = addField("maxChanged", tr("Most changed classes (%)"),
                        textOf(limits.maxChangedPercent), none);
    const QString names = tr("nodes, operator kinds or modules");
    form_->addRow(views::plainLabel(tr("Graph"), "heading"));
    partitions_ = addField("partitions", tr("Partitions"), textOf(expectations.partitions), none);
    delegated_ = addField("delegated", tr("Must be delegated"),
                          views::text(joined(expectations.delegated)), names);
    notDelegated_ = addField("notDelegated", tr("Must not be delegated"),
                             views::text(joined(expectations.notDelegated)), names);
    absolute_->setFocus();

    auto* error = new views::Banner(Severity::Error);
    error->setObjectName("limitsError");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form_->addRow(error);
    form_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, error] {
        const Result<Limits> onOutputs = this->limits();
        const Result<Expectations> onGraph = this->expectations();
        if (onOutputs && onGraph) {
            accept();
        } else {
            error->setMessage(views::sentence(onOutputs ? onGraph.error() : onOutputs.error()));
        }
    });
}

QLineEdit* LimitsDialog::addField(const char* name, const QString& title, const QString& contents,
                                  const QString& placeholder) {
    auto* field = new QLineEdit(contents);
    field->setObjectName(name);
    field->setAccessibleName(title);
    field->setPlaceholderText(placeholder);
    form_->addRow(views::plainLabel(title), field);
    return field;
}

Result<Limits> LimitsDialog::limits() const {
    Limits limits;
    const std::optional<double> absolute = LD_TRY(limitIn(*absolute_, 0, largest));
    const std::optional<double> relative = LD_TRY(limitIn(*relative_, 0, largest));
    if (absolute || relative) {
        const Closeness usual;
        limits.allClose = {absolute.value_or(usual.absolute), relative.value_or(usual.relative)};
    }
    limits.maxSteps = LD_TRY(limitIn(*steps_, 0, largest, true));
    limits.minSnrDb = LD_TRY(limitIn(*snr_, -highestSnrDb, highestSnrDb));
    limits.maxChangedPercent = LD_TRY(limitIn(*changed_, 0, 100));
    return limits;
}

Result<Expectations> LimitsDialog::expectations() const {
    Expectations expectations{.delegated = namesIn(*delegated_),
                              .notDelegated = namesIn(*notDelegated_)};
    if (const std::optional<double> count = LD_TRY(limitIn(*partitions_, 0, largest, true)))
        expectations.partitions = static_cast<std::size_t>(*count);
    return expectations;
}

}  // namespace lowerdeck::gui
