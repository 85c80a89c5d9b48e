#pragma once

#include <QAction>

#include "app/workbench/document/session.h"
#include "views/widgets/report_page.h"

namespace lowerdeck::gui {

/// Starts and stops one diagnosis or experiment, and shows how far it is and how it ended.
class AnalysisPage : public views::ReportPage {
    Q_OBJECT

public:
    struct Wording {
        QString title;
        QString verb;     // on the button
        QString command;  // in the menu
    };

    [[nodiscard]] const QString& title() const { return title_; }
    /// Does what the button does. It is enabled while a model is open.
    [[nodiscard]] QAction* command() const { return command_; }
    /// Shows the analysis as it is now. Call it once the page is made.
    void refresh();

protected:
    AnalysisPage(Session& session, Analysis& analysis, const QString& name, const Wording& words,
                 QWidget* body);

    virtual void start() = 0;
    /// Returns the caption. While a new report is on its way the old one may stay in sight.
    virtual QString showReport() = 0;
    /// The analysis's error, unless the page finds fault with a whole report too.
    [[nodiscard]] virtual std::optional<Error> error() const { return analysis.error(); }
    virtual void showState();

    Session& session;
    Document& document;
    Analysis& analysis;

private:
    void logOutcome();

    QString title_;
    QString caption_;
    QAction* command_;
};

}  // namespace lowerdeck::gui
