#include "views/common/wording.h"

#include <QLocale>
#include <algorithm>
#include <cmath>

#include "compiler_core/metrics/answers.h"
#include "compiler_core/metrics/difference.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck::views {
namespace {

/// Three significant digits, and never an exponent.
QString rounded(double value) {
    const int magnitude = value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 2;
    return QLocale().toString(value, 'f', std::clamp(2 - magnitude, 0, 4));
}

QString subjectOf(const Rule& rule) {
    const QString match = text(rule.match);
    if (match.startsWith("kind:")) return Words::tr("every %1").arg(match.section(':', 1));
    return match.startsWith("node:") || match.startsWith("module:") ? match.section(':', 1) : match;
}

QString effectOf(const Rule& rule, const Target* target) {
    QStringList effects;
    if (rule.delegate) effects << (*rule.delegate ? Words::tr("delegated") : Words::tr("CPU"));
    if (rule.precision) effects << precisionText(*rule.precision, target);
    return effects.join(", ");
}

}  // namespace

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString plainTip(const QString& plain) {
    if (plain.isEmpty()) return {};
    constexpr int longestUnwrapped = 70;
    const bool wraps = std::ranges::any_of(
        plain.split('\n'), [](const QString& line) { return line.size() > longestUnwrapped; });
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(wraps ? "pre-wrap" : "pre", plain.toHtmlEscaped());
}

QString withoutMnemonics(QString plain) {
    return plain.replace('&', "&&");
}

QString phrase(std::string_view english) {
    return QCoreApplication::translate("Lowerdeck", std::string(english).c_str());
}

QString clause(const Error& error) {
    const std::string pattern = phrase(error.pattern).toStdString();
    Error translated = error;
    translated.pattern = pattern;
    translated.cause = nullptr;
    // Some arguments are words of ours, such as "the stride". A node's name has no space.
    for (std::string& argument : translated.arguments) {
        if (argument.find(' ') != std::string::npos) argument = phrase(argument).toStdString();
    }
    const QString own = text(translated.message());
    return error.cause ? Words::tr("%1: %2").arg(own, clause(*error.cause)) : own;
}

QString sentence(QString clause) {
    if (clause.isEmpty()) return clause;
    // A path or a name at the front must keep its case.
    const QString firstWord = clause.section(' ', 0, 0);
    if (std::ranges::all_of(firstWord, [](QChar letter) { return letter.isLetter(); })) {
        clause[0] = clause[0].toUpper();
    }
    const QString stop = Words::tr("%1.").arg(QString());
    return clause.endsWith('.') || clause.endsWith(stop) ? clause : clause + stop;
}

QString sentence(const Error& error) {
    return sentence(clause(error));
}

QString activityText(const LatestJob::Status& status) {
    // The compiler and the devices name their steps in English.
    const QString name = phrase(status.step.toStdString());
    const QString step = name.left(1).toUpper() + name.mid(1);
    if (status.total == 0) return step + "…";
    return Words::tr("%1: %2 of %3")
        .arg(step, QString::number(status.done), QString::number(status.total));
}

QString operatorCount(int count) {
    return count == 1 ? Words::tr("1 op") : Words::tr("%n ops", nullptr, count);
}

QString someOf(const QStringList& names, qsizetype most) {
    const QString first = names.mid(0, most).join(", ");
    const qsizetype rest = names.size() - most;
    return rest > 0 ? Words::tr("%1 and %2 more").arg(first, QString::number(rest)) : first;
}

QString bytesText(std::size_t bytes) {
    constexpr double step = 1024;
    const auto size = static_cast<double>(bytes);
    if (size < step) return Words::tr("%1 B").arg(bytes);
    if (size < step * step) return Words::tr("%1 KiB").arg(rounded(size / step));
    return Words::tr("%1 MiB").arg(rounded(size / step / step));
}

QString countText(double count) {
    if (count >= 1e9) return Words::tr("%1 G").arg(rounded(count / 1e9));
    if (count >= 1e6) return Words::tr("%1 M").arg(rounded(count / 1e6));
    return QLocale().toString(static_cast<qlonglong>(count));
}

QString millisecondsText(double milliseconds) {
    return Words::tr("%1 ms").arg(rounded(milliseconds));
}

QString percentText(double percent, int decimals) {
    return Words::tr("%1%").arg(QLocale().toString(percent, 'f', decimals));
}

QString numberText(double number) {
    return QLocale().toString(number, 'g', 5);
}

QString decibelText(double snrDb) {
    return snrDb >= highestSnrDb ? Words::tr("exact")
                                 : Words::tr("%1 dB").arg(QLocale().toString(snrDb, 'f', 1));
}

QString classText(const Answers& answers, std::int32_t number) {
    if (number == noClass) return Words::tr("no answer");
    if (answers.task == Task::Reconstruction) {
        return number == 0 ? Words::tr("normal") : Words::tr("anomalous");
    }
    const std::string_view name = answers.nameOfClass(number);
    return name.empty() ? Words::tr("class %1").arg(number) : text(name);
}

QString provenanceText(Provenance provenance) {
    switch (provenance) {
        case Provenance::Measured: return Words::tr("measured");
        case Provenance::Simulated: return Words::tr("simulated");
        case Provenance::Estimated: return Words::tr("estimated");
    }
    return {};
}

QString withoutArticle(std::string_view title) {
    constexpr std::string_view article = "the ";
    return text(title.substr(title.starts_with(article) ? article.size() : 0));
}

const Target* targetOf(const Recipe& recipe) {
    const Result<const Target*> target = findTarget(recipe.target);
    return target ? *target : nullptr;
}

QString precisionText(QuantScheme precision, const Target* target) {
    const bool isHalf = precision == schemes::fp32 && target != nullptr && target->floatIsHalf;
    return isHalf ? "fp16" : text(toString(precision));
}

QStringList optionTexts(const Recipe& recipe) {
    QStringList options;
    for (const auto& [name, value] : recipe.options) options << text(name) + ' ' + text(value);
    return options;
}

QString shapeText(const Shape& shape) {
    QStringList extents;
    for (const std::int64_t extent : shape) extents << QString::number(extent);
    return extents.isEmpty() ? Words::tr("scalar") : extents.join("×");
}

QString dimOrderText(DimOrder order) {
    return order == DimOrder::ChannelsLast ? "NHWC" : "NCHW";
}

QString typeText(const TensorType& type) {
    const QString plain = shapeText(type.shape) + ' ' + text(toString(type.dtype));
    return type.rank() == 4 ? plain + ' ' + dimOrderText(type.order) : plain;
}

QString recipeText(const Recipe& recipe) {
    const Target* target = targetOf(recipe);
    QStringList parts{text(target != nullptr ? target->title : recipe.target),
                      precisionText(recipe.precision, target)};
    if (recipe.dimOrder != DimOrder::Contiguous) parts << dimOrderText(recipe.dimOrder);
    if (recipe.integerIo) parts << Words::tr("integer I/O");
    for (const auto& [input, shape] : recipe.shapes) parts << text(input) + ' ' + shapeText(shape);
    parts << optionTexts(recipe);
    if (recipe.ranges != Recipe().ranges) {
        parts << Words::tr("%1 ranges").arg(text(toString(recipe.ranges)));
    }
    return dotted(parts + editTexts(recipe));
}

QStringList editTexts(const Recipe& recipe) {
    const Target* target = targetOf(recipe);
    QStringList parts;
    QStringList clipped;
    for (const auto& [name, range] : recipe.clips) clipped << text(name);
    if (!clipped.isEmpty()) parts << Words::tr("clipped: %1").arg(someOf(clipped, 4));
    if (recipe.tuned) {
        const QString hash = QString::number(recipe.tuned->hash, 16).rightJustified(16, '0');
        parts << Words::tr("tuned weights %1").arg(hash.left(6));
    }
    for (const auto& [match, how] : recipe.rewrites)
        parts << text(toString(how)) + ": " + subjectOf({match});
    QString lastEffect;
    for (const Rule& rule : recipe.rules) {
        const QString effect = effectOf(rule, target);
        if (std::exchange(lastEffect, effect) == effect) {
            parts.back() += ", " + subjectOf(rule);
        } else {
            parts << effect + ": " + subjectOf(rule);
        }
    }
    return parts;
}

QString fileName(std::string_view location) {
    return text(location).section('/', -1, -1, QString::SectionSkipEmpty);
}

}  // namespace lowerdeck::views
