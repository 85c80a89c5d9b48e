#pragma once

#include <QCoreApplication>
#include <QStringList>
#include <string_view>

#include "compiler_core/report/recipe_text.h"
#include "views/jobs/latest_job.h"

// Puts the core's words and numbers into the window's language.

namespace lowerdeck::views {

/// The translation context of functions that belong to no widget.
struct Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
};

inline QString text(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// Follows `applyLanguage`.
const report::Language& windowLanguage();
QString localized(const report::Text& words);
QStringList localized(const std::vector<report::Text>& lines);

/// The parts that are not empty, with a middle dot between them.
QString dotted(QStringList parts);
/// A tooltip that shows `plain` letter for letter, whatever markup it seems to hold.
QString plainTip(const QString& plain);
/// The text for a button or a menu, which would take "&" for a mnemonic.
QString withoutMnemonics(QString plain);

/// The translation of English words from the compiler or a device, such as a step or a title.
QString phrase(std::string_view english);
/// The translated message, as a clause.
QString clause(const Error& error);
QString withCapital(const QString& words);
/// With a capital and a full stop.
QString sentence(QString clause);
QString sentence(const Error& error);

/// "Running the samples: 12 of 400"
QString activityText(const LatestJob::Status& status);
/// With the sizes in the order of its letters: "1×224×224×3 int8 NHWC".
QString typeText(TensorType type);
/// "a, b and 3 more"
QString someOf(const QStringList& names, qsizetype max);
/// "TOSA reference model" for "the TOSA reference model", where it stands alone.
QString withoutArticle(std::string_view title);
/// The last part of a path.
QString fileName(std::string_view location);

// Short forms of `localized`, for what many panels show.
inline QString operatorCount(int count) {
    return localized(report::operators(count));
}
inline QString bytesText(std::size_t bytes) {
    return localized(report::bytes(bytes));
}
inline QString countText(double count) {
    return localized(report::amount(count));
}
inline QString millisecondsText(double time) {
    return localized(report::milliseconds(time));
}
inline QString percentText(double percent, int decimals = 2) {
    return localized(report::percent(percent, decimals));
}
inline QString numberText(double number) {
    return localized(report::number(number));
}
inline QString decibelText(double snrDb) {
    return localized(report::decibels(snrDb));
}
inline QString provenanceText(Provenance provenance) {
    return localized(provenance);
}
inline QString shapeText(const Shape& shape) {
    return localized(report::shapeText(shape));
}
inline QString dimOrderText(DimOrder order) {
    return text(report::dimOrderName(order));
}
inline QString precisionText(QuantScheme precision, const Target* target) {
    return text(report::precisionName(precision, target));
}
inline QString backendTitle(std::string_view name) {
    return localized(report::backendTitle(name));
}
inline QString recipeText(const Recipe& recipe) {
    return localized(report::recipeText(recipe));
}

}  // namespace lowerdeck::views
