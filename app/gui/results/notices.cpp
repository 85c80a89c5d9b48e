#include "app/gui/results/notices.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/recipes/edit_commands.h"
#include "compiler_core/import/builder/pinned_inputs.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

using views::Problem;

bool hasDynamicShapes(const Document& document) {
    const Subject& subject = document.subject();
    if (subject.kind != Subject::Kind::Model) return false;
    return !document.recipe().shapes.empty() || hasPinnedInputs(*subject.model);
}

}  // namespace

std::vector<Problem> warningsOf(const Document& document) {
    std::vector<Problem> warnings;
    const auto add = [&](const QString& topic, const QString& message,
                         Severity severity = Severity::Warning) {
        if (std::ranges::find(warnings, message, &Problem::message) != warnings.end()) return;
        warnings.push_back({severity, topic, message});
    };
    const auto addAll = [&](const QString& topic, const std::vector<Message>& messages) {
        for (const Message& each : messages)
            add(topic, views::sentence(each), std::max(each.severity, Severity::Warning));
    };

    const Subject& subject = document.subject();
    const std::optional<DataSource>& data = document.project().data;
    const bool random = data && data->location == randomLocation;
    if (random)
        add(Notices::tr("Test data"),
            Notices::tr("The test data is random, so accuracy means nothing."));
    if (subject.model) addAll(Notices::tr("Model"), subject.model->notes);
    if (document.build()) addAll(Notices::tr("Build"), document.build()->warnings);
    if (subject.kind == Subject::Kind::Trace) {
        add(Notices::tr("Trace"),
            Notices::tr(
                "A trace does not state its clock. Times take a tick for a nanosecond, as on "
                "Linux and Android, unless you set another under Model > Trace Clock."));
        addAll(Notices::tr("Trace"), subject.trace.warnings);
    }
    if (const auto index = document.currentRun()) {
        const views::Run& run = document.project().runs[*index];
        if (!document.isOfPlan(run) || run.data != data || random) return warnings;
        addAll(Notices::tr("Run %1").arg(*index + 1), run.result.warnings);
    }
    return warnings;
}

std::optional<Problem> vendorProblemOf(const Document& document) {
    const std::optional<Error>& error = document.stages().vendorError();
    if (!error || error->kind == ErrorKind::MissingTool) return std::nullopt;
    const Error cancelled = fail("{} was cancelled", document.stages().vendorTitle());
    return views::problemOf(Severity::Error, Notices::tr("No program"),
                            error->kind == ErrorKind::Cancelled ? cancelled : *error);
}

Notices::Notices(Document& document, EditCommands& commands)
    : document_(document),
      failure_(new views::Banner(Severity::Error)),
      buildError_(new views::Banner(Severity::Error)),
      vendorError_(new views::Banner(Severity::Error)),
      missingTool_(new views::Banner(Severity::Note)),
      warnings_(new views::Banner(Severity::Warning)),
      stale_(new views::Banner(Severity::Warning)),
      undo_(new QPushButton(tr("Undo"))),
      install_(new QPushButton(tr("Install…"))),
      pin_(new QPushButton(tr("Pin Shapes…"))) {
    failure_->setObjectName("failure");
    buildError_->setObjectName("buildError");
    vendorError_->setObjectName("vendorError");
    missingTool_->setObjectName("missingTool");
    install_->setObjectName("install");
    warnings_->setObjectName("warnings");
    undo_->setObjectName("undoEdit");
    pin_->setObjectName("pin");
    auto* dismiss = new QAction(views::icon(views::Icon::Close), tr("Dismiss"), this);
    auto* dismissStale = new QAction(dismiss->icon(), dismiss->text(), this);
    stale_->setObjectName("staleEdits");
    stale_->addButton(views::toolButton(dismissStale));
    auto* retry = new QPushButton(tr("Build Again"));
    auto* finish = new QPushButton(tr("Compile Again"));
    finish->setObjectName("finish");
    failure_->addButton(views::toolButton(dismiss));
    buildError_->addButton(undo_);
    buildError_->addButton(retry);
    vendorError_->addButton(finish);
    missingTool_->addButton(install_);
    warnings_->addButton(pin_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(1);
    for (views::Banner* banner :
         {failure_, buildError_, vendorError_, missingTool_, warnings_, stale_}) {
        column->addWidget(banner);
    }

    connect(dismiss, &QAction::triggered, this, &Notices::dismissFailure);
    connect(dismissStale, &QAction::triggered, stale_, &QWidget::hide);
    connect(&document, &Document::opened, stale_, &QWidget::hide);
    connect(&document, &Document::reloaded, this, &Notices::dismissFailure);
    connect(&document, &Document::reloaded, this, &Notices::showStale);
    connect(undo_, &QPushButton::clicked, &document.undoStack(), &QUndoStack::undo);
    connect(retry, &QPushButton::clicked, &document, &Document::rebuild);
    connect(finish, &QPushButton::clicked, &document, &Document::finishBuild);
    connect(install_, &QPushButton::clicked, this, [this, &commands] {
        const VendorTool tool = offered_.value();  // the offer may change while the dialog is open
        commands.install(tool);
    });
    connect(&document, &Document::installed, this, &Notices::dismissFailure);
    connect(&document, &Document::activityChanged, this,
            [this] { install_->setEnabled(!document_.installing()); });
    connect(pin_, &QPushButton::clicked, &commands, &EditCommands::pinShapes);
    connect(&document, &Document::opened, this, &Notices::dismissFailure);
    connect(&document, &Document::runAdded, this, &Notices::dismissFailure);
    connect(&document, &Document::settingsChanged, this, [this] { wantedByFailure_.reset(); });
    for (const auto signal :
         {&Document::opened, &Document::settingsChanged, &Document::buildChanged,
          &Document::vendorChanged, &Document::runsChanged}) {
        connect(&document, signal, this, &Notices::showDocument);
    }
}

void Notices::showStale(const Recipe& stale) {
    const QStringList edits = views::localized(report::editTexts(stale));
    if (edits.isEmpty()) return;
    stale_->setMessage(
        tr("The model has changed, and these edits no longer match: %1. They are out "
           "of the recipe; Undo brings them back.")
            .arg(edits.join("; ")));
}

void Notices::showFailure(const Error& error) {
    const std::optional<VendorTool> tool = toolWantedBy(error);
    if (tool || !offered_) wantedByFailure_ = tool;  // an install that failed can be tried again
    failure_->setMessage(tool ? QString() : views::sentence(error));
    showMissingTool();
}

void Notices::dismissFailure() {
    wantedByFailure_.reset();
    failure_->setMessage({});
    showMissingTool();
}

/// A tool that we cannot install gets no banner: all but the program works without it.
void Notices::showMissingTool() {
    const std::optional<Error>& error = document_.stages().vendorError();
    offered_ = wantedByFailure_;
    if (!offered_ && error) offered_ = toolWantedBy(*error);
    const QString words = wantedByFailure_
                              ? tr("That needs %1, which is not installed.")
                              : tr("The placement is ready. To make a program of it, install %1.");
    missingTool_->setMessage(offered_ ? words.arg(views::phrase(offered_->title)) : QString());
}

void Notices::showDocument() {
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

    constexpr qsizetype maxLines = 3;
    QStringList lines;
    for (const Problem& warning : warningsOf(document_)) lines << warning.message;
    if (lines.size() > maxLines) {
        lines = lines.mid(0, maxLines - 1)
                << tr("%1 more are listed under Problems.").arg(lines.size() - maxLines + 1);
    }
    warnings_->setMessage(lines.join('\n'));
    pin_->setVisible(hasDynamicShapes(document_));
}

}  // namespace lowerdeck::gui
