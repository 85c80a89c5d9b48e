#include "views/common/wording.h"

#include <QLocale>
#include <algorithm>

namespace lowerdeck::views {
namespace {

class WindowLanguage : public report::Language {
public:
    [[nodiscard]] std::string translate(const std::string& english, int count) const override {
        return QCoreApplication::translate("Lowerdeck", english.c_str(), nullptr, count)
            .toStdString();
    }
    [[nodiscard]] std::string number(double value, char format, int digits) const override {
        return QLocale().toString(value, format, digits).toStdString();
    }
    [[nodiscard]] std::string clause(const Message& message) const override {
        return views::clause(message).toStdString();
    }
    [[nodiscard]] std::string capitalized(std::string words, bool fullStop) const override {
        return (fullStop ? sentence(text(words)) : withCapital(text(words))).toStdString();
    }
};

}  // namespace

const report::Language& windowLanguage() {
    static const WindowLanguage language;
    return language;
}

QString localized(const report::Text& words) {
    return text(report::render(words, windowLanguage()));
}

QStringList localized(const std::vector<report::Text>& lines) {
    QStringList all;
    for (const report::Text& line : lines) all << localized(line);
    return all;
}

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

QString withCapital(const QString& words) {
    return words.left(1).toUpper() + words.mid(1);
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
    const QString step = withCapital(phrase(status.step.toStdString()));
    if (status.total == 0) return step + "…";
    QString words = Words::tr("%1: %2 of %3")
                        .arg(step, QString::number(status.done), QString::number(status.total));
    if (!status.left) return words;
    const auto seconds = status.left->count();
    return seconds < 90 ? Words::tr("%1, about %2 s left").arg(words).arg((seconds + 4) / 5 * 5)
                        : Words::tr("%1, about %2 min left").arg(words).arg((seconds + 30) / 60);
}

QString typeText(TensorType type) {
    if (type.rank() == 4 && type.order == DimOrder::ChannelsLast)
        std::ranges::rotate(type.shape.begin() + 1, type.shape.begin() + 2, type.shape.end());
    return localized(report::typeText(type));
}

QString someOf(const QStringList& names, qsizetype max) {
    const QString first = names.mid(0, max).join(", ");
    const qsizetype rest = names.size() - max;
    return rest > 0 ? Words::tr("%1 and %2 more").arg(first, QString::number(rest)) : first;
}

QString withoutArticle(std::string_view title) {
    constexpr std::string_view article = "the ";
    return text(title.substr(title.starts_with(article) ? article.size() : 0));
}

QString fileName(std::string_view location) {
    return text(location).section('/', -1, -1, QString::SectionSkipEmpty);
}

}  // namespace lowerdeck::views
