#pragma once

#include <QCoreApplication>
#include <QStringList>
#include <string_view>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/recipe/recipe.h"
#include "views/jobs/latest_job.h"

// How values read in the window, so that every panel words them alike.

namespace lowerdeck {
struct Answers;
struct Target;
}  // namespace lowerdeck

namespace lowerdeck::views {

/// The translation context of functions that belong to no widget.
struct Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
};

inline QString text(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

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
/// With a capital and a full stop.
QString sentence(QString clause);
QString sentence(const Error& error);

/// "Running the samples: 12 of 400"
QString activityText(const LatestJob::Status& status);
QString operatorCount(int count);
/// "a, b and 3 more"
QString someOf(const QStringList& names, qsizetype most);
QString bytesText(std::size_t bytes);
/// "12.3 M"
QString countText(double count);
QString millisecondsText(double milliseconds);
QString percentText(double percent, int decimals = 2);
QString numberText(double number);
/// "12.3 dB", or "exact".
QString decibelText(double snrDb);
/// Its name, or else its number.
QString classText(const Answers& answers, std::int32_t number);
QString provenanceText(Provenance provenance);
/// "TOSA reference model" for "the TOSA reference model", where it stands alone.
QString withoutArticle(std::string_view title);

/// Null if the recipe names one that does not exist.
const Target* targetOf(const Recipe& recipe);
/// Float reads "fp16" on a target that computes it so. `target` may be null.
QString precisionText(QuantScheme precision, const Target* target);
/// "memory_mode Sram_Only", for each option that the recipe sets.
QStringList optionTexts(const Recipe& recipe);
QString shapeText(const Shape& shape);
QString dimOrderText(DimOrder order);
/// "1×16×28×28 int8 NHWC"
QString typeText(const TensorType& type);
/// The recipe's clips, tuned weights and rules: "CPU: conv2d_3, relu_3".
QStringList editTexts(const Recipe& recipe);
/// "XNNPACK · int8 · NHWC · CPU: conv2d_3, relu_3"
QString recipeText(const Recipe& recipe);
/// The last part of a path.
QString fileName(std::string_view location);

}  // namespace lowerdeck::views
