#include "views/common/languages.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>
#include <array>

#include "compiler_core/base/places.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

/// All our words share one context, so that each is translated once.
class OneContext : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* source, const char* /*comment*/,
                      int count) const override {
        // A class without Q_OBJECT has the context of its Qt base. Qt's own catalogue is asked
        // first.
        const bool namesKey = std::string_view(context) == "QShortcut";
        return namesKey ? QString() : QTranslator::translate("Lowerdeck", source, nullptr, count);
    }
};

}  // namespace

std::span<const Language> languages() {
    static constexpr std::array all{Language{"en", "English"},
                                    Language{"de", "Deutsch (maschinell übersetzt)"},
                                    Language{"zh_CN", "简体中文（机器翻译）"}};
    return all;
}

QString systemLanguage() {
    const QLocale system = QLocale::system();
    for (const Language& language : languages()) {
        const QLocale own(language.code);
        if (own.language() == system.language() && own.script() == system.script())
            return language.code;
    }
    return languages().front().code;
}

Result<void> applyLanguage(const QString& code) {
    const auto isIt = [&](const Language& language) { return code == language.code; };
    if (std::ranges::none_of(languages(), isIt))
        return wrongCall("there is no language '{}'; choose en, de or zh_CN", code.toStdString());
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    QLocale::setDefault(code == systemLanguage() ? QLocale::system() : QLocale(code));
    if (code == languages().front().code) return {};

    auto* ours = new OneContext(application);
    const Path file = LD_TRY(installationPrefix()) / "share/lowerdeck-translations" /
                      (code.toStdString() + ".qm");
    if (!ours->load(text(file.native()))) return fail("cannot read the translation '{}'", file);
    QCoreApplication::installTranslator(ours);
    auto* qts = new QTranslator(application);
    if (qts->load("qtbase_" + code, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(qts);
    return {};
}

}  // namespace lowerdeck::views
