#include "app/gui/common/number_lists.h"

#include <QLocale>
#include <QRegularExpression>
#include <cmath>

namespace lowerdeck::gui {
namespace {

QStringList wordsOf(const QString& typed) {
    static const QRegularExpression separators(R"([\s,;x×\[\]()]+)");
    static const QRegularExpression slash(R"(\s*/\s*)");
    return QString(typed).replace(slash, "/").split(separators, Qt::SkipEmptyParts);
}

double numberIn(const QString& word) {
    bool valid = false;
    const double number = word.toDouble(&valid);
    return valid ? number : NAN;
}

}  // namespace

Result<std::vector<double>> parseNumbers(const QString& typed, const QString& field) {
    std::vector<double> numbers;
    for (const QString& word : wordsOf(typed)) {
        const double divisor = word.contains('/') ? numberIn(word.section('/', 1)) : 1;
        numbers.push_back(numberIn(word.section('/', 0, 0)) / divisor);
        if (!std::isfinite(numbers.back())) {
            return fail("{} holds '{}', which is not a number", field.toStdString(),
                        word.toStdString());
        }
    }
    return numbers;
}

Result<std::vector<std::int64_t>> parseWholeNumbers(const QString& typed, const QString& field,
                                                    std::int64_t least) {
    std::vector<std::int64_t> numbers;
    for (const QString& word : wordsOf(typed)) {
        bool valid = false;
        numbers.push_back(word.toLongLong(&valid));
        if (!valid || numbers.back() < least) {
            return fail("{} holds '{}', which is not a whole number of at least {}",
                        field.toStdString(), word.toStdString(), least);
        }
    }
    return numbers;
}

QString listText(const std::vector<double>& numbers) {
    QStringList words;
    for (const double number : numbers) {
        const QString decimal = QString::number(number, 'g', QLocale::FloatingPointShortest);
        const double divisor = std::round(100 / number) / 100;
        const QString fraction =
            "1/" + QString::number(divisor, 'f', QLocale::FloatingPointShortest);
        const bool isFraction = std::isfinite(divisor) && 1 / divisor == number;
        words << (isFraction && fraction.size() < decimal.size() ? fraction : decimal);
    }
    return words.join(", ");
}

QString listText(const std::vector<std::int64_t>& numbers) {
    QStringList words;
    for (const std::int64_t number : numbers) words << QString::number(number);
    return words.join(", ");
}

}  // namespace lowerdeck::gui
