#include "app/gui/results/notices.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

#include "app/gui/common/controls.h"
#include "compiler_core/base/ranges.h"
#include "compiler_core/import/builder/pinned_inputs.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

using views::Problem;

bool hasDynamicShapes(const Document& document) {
    if (!document.isModel()) return false;
    return !document.recipe().shapes.empty() || hasDynamicInputs(*document.model());
}

class Notices final : public QWidget {
public:
    Notices(Session& session, EditCommands& commands)
        : session_(session),
          document_(session.document),
          failure_(withName(new views::Banner(Severity::Error), "failure")),
          buildError_(withName(new views::Banner(Severity::Error), "buildError")),
          vendorError_(withName(new views::Banner(Severity::Error), "vendorError")),

          missingTool_(withName(new views::Banner(Severity::Note), "missingTool")),
          warnings_(withName(new views::Banner(Severity::Warning), "warnings")),
          stale_(withName(new views::Banner(Severity::Warning), "staleEdits")),
          undo_(makeButton("undoEdit", tr("Undo"), &document_.undoStack(), &QUndoStack::undo)),
          install_(withName(new QPushButton(tr("Install…")), "install")),
          pin_(makeButton("pin", tr("Pin Shapes…"), &commands, &EditCommands::pinShapes)) {
        auto* dismiss = new QAction(views::icon(views::Icon::Close), tr("Dismiss"), this);
        auto* dismissStale = new QAction(dismiss->icon(), dismiss->text(), this);
        stale_->addButton(views::toolButton(dismissStale));
        failure_->addButton(views::toolButton(dismiss));
        buildError_->addButton(undo_);
        buildError_->addButton(
            makeButton("retry", tr("Build Again"), &document_, &Document::rebuild));
        vendorError_->addButton(
            makeButton("finish", tr("Compile Again"), &document_, &Document::finishBuild));
        missingTool_->addButton(install_);
        warnings_->addButton(pin_);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(1);
        for (views::Banner* banner :
             {failure_, buildError_, vendorError_, missingTool_, warnings_, stale_}) {
            column->addWidget(banner);
        }

        connect(dismiss, &QAction::triggered, &session, &Session::dismissFailure);
        connect(&session, &Session::failed, this, &Notices::showFailure);
        connect(&session, &Session::failureDismissed, this, &Notices::showFailure);
        connect(dismissStale, &QAction::triggered, this, [this] {
            session_.staleEdits = {};
            showStale();
        });
        connect(&document_, &Document::reloaded, this, &Notices::showStale);
        connect(install_, &QPushButton::clicked, this, [this, &commands] {
            const VendorTool tool =
                offered_.value();  // the offer may change while the dialog is open
            commands.install(tool);
        });
        connect(&session.jobs, &JobRegistry::changed, this,
                [this] { install_->setEnabled(!session_.installer.running()); });
        connect(&document_, &Document::settingsChanged, this, [this] {
            if (session_.failure() && toolWantedBy(*session_.failure())) session_.dismissFailure();
            wantedByFailure_.reset();
        });
        for (const auto signal : {&Document::opened, &Document::settingsChanged,
                                  &Document::buildChanged, &Document::vendorChanged}) {
            connect(&document_, signal, this, &Notices::showDocument);
        }
        connect(&session.runs, &RunHistory::changed, this, &Notices::showDocument);
        install_->setEnabled(!session.installer.running());
        showFailure();
        showDocument();
    }

private:
    void showStale() {
        const QStringList edits = views::localized(report::editTexts(session_.staleEdits));
        const QString words =
            tr("The model has changed, and these edits no longer match: %1. They are out "
               "of the recipe; Undo brings them back.");
        stale_->setMessage(edits.isEmpty() ? QString() : words.arg(edits.join("; ")));
    }

    void showFailure() {
        const std::optional<Error>& error = session_.failure();
        const std::optional<VendorTool> tool = error ? toolWantedBy(*error) : std::nullopt;
        // An install that failed can be tried again.
        if (!error || tool || !offered_) wantedByFailure_ = tool;
        failure_->setMessage(error && !tool ? views::sentence(*error) : QString());
        showMissingTool();
    }

    /// A tool that we cannot install gets no banner: all but the program works without it.
    void showMissingTool() {
        const std::optional<Error>& error = document_.stages().vendorError();
        offered_ = wantedByFailure_;
        if (!offered_ && error) offered_ = toolWantedBy(*error);
        const QString words =
            wantedByFailure_ ? tr("That needs %1, which is not installed.")
                             : tr("The placement is ready. To make a program of it, install %1.");
        missingTool_->setMessage(offered_ ? words.arg(views::phrase(offered_->title)) : QString());
    }

    void showDocument() {
        QString why;
        if (const std::optional<Error>& error = document_.buildError()) {
            why = views::sentence(tr("This recipe is not built: %1").arg(views::clause(*error)));
            if (document_.build()) why += ' ' + tr("The graph shows the last one that was.");
        }
        buildError_->setMessage(why);
        undo_->setVisible(document_.undoStack().canUndo());
        const std::optional<Problem> problem = vendorProblemOf(document_);
        vendorError_->setMessage(problem ? problem->message + ' ' +
                                               tr("The placement stands, but there is no program.")
                                         : QString());

        showMissingTool();
        showStale();

        constexpr qsizetype maxLines = 3;
        QStringList lines;
        for (const Problem& warning : warningsOf(session_)) lines << warning.message;
        if (lines.size() > maxLines) {
            lines = lines.mid(0, maxLines - 1)
                    << tr("%1 more are listed under Problems.").arg(lines.size() - maxLines + 1);
        }
        warnings_->setMessage(lines.join('\n'));
        pin_->setVisible(hasDynamicShapes(document_));
    }

    Session& session_;
    Document& document_;
    views::Banner* failure_;
    views::Banner* buildError_;
    views::Banner* vendorError_;

    views::Banner* missingTool_;
    views::Banner* warnings_;
    views::Banner* stale_;
    QPushButton* undo_;
    QPushButton* install_;
    QPushButton* pin_;

    std::optional<VendorTool> wantedByFailure_;
    std::optional<VendorTool> offered_;
};

}  // namespace

std::vector<Problem> warningsOf(const Session& session) {
    std::vector<Problem> warnings;
    const auto add = [&](const QString& topic, const QString& message,
                         Severity severity = Severity::Warning) {
        if (isAmong(message, warnings, &Problem::message)) return;
        warnings.push_back({severity, topic, message});
    };
    const auto addAll = [&](const QString& topic, const std::vector<Message>& messages) {
        for (const Message& each : messages)
            add(topic, views::sentence(each), std::max(each.severity, Severity::Warning));
    };

    const Document& document = session.document;
    const std::optional<DataSource>& data = document.project().data;
    const bool random = data && data->location == randomLocation;
    if (random)
        add(views::Words::tr("Test data"),
            views::Words::tr("The test data is random, so accuracy means nothing."));
    if (document.model()) addAll(views::Words::tr("Model"), document.model()->notes);
    if (document.build()) {
        // The verdict tells of a repair.
        std::vector<Message> messages = document.build()->warnings;
        std::erase_if(messages, [](const Message& each) {
            return each.pattern.ends_with("so it was repaired");
        });
        addAll(views::Words::tr("Build"), messages);
    }
    if (const OpenedTrace* trace = document.trace()) {
        if (!trace->clockHz) {
            add(views::Words::tr("Trace"),
                views::Words::tr("A trace does not state its clock, so it is shown in ticks. Set "
                                 "Model > Trace Clock for times: 1000 MHz on Linux and Android."));
        }
        addAll(views::Words::tr("Trace"), trace->summary.warnings);
    }
    if (const auto index = session.runs.current()) {
        const RunRecord& run = document.project().runs[*index];
        if (!session.runs.isOfPlan(run) || run.data != data || random) return warnings;
        addAll(views::Words::tr("Run %1").arg(session.runs.number(*index)), run.result.warnings);
    }
    return warnings;
}

std::optional<Problem> vendorProblemOf(const Document& document) {
    const std::optional<Error>& error = document.stages().vendorError();
    if (!error || error->kind == ErrorKind::MissingTool) return std::nullopt;
    const Error cancelled = fail("{} was cancelled", document.stages().vendorTitle());
    return views::problemOf(Severity::Error, views::Words::tr("No program"),
                            error->kind == ErrorKind::Cancelled ? cancelled : *error);
}

QWidget* makeNotices(Session& session, EditCommands& commands) {
    return new Notices(session, commands);
}

}  // namespace lowerdeck::gui
