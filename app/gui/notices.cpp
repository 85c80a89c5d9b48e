#include "app/gui/notices.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/edit_commands.h"
#include "views/wording.h"

namespace lowerdeck::gui {
namespace {

using views::Problem;
using views::Severity;

bool hasDynamicShapes(const Document& document) {
    const Subject& subject = document.subject();
    if (subject.kind != Subject::Kind::Model) return false;
    return !document.recipe().shapes.empty() ||
           std::ranges::any_of(subject.model->notes, [](const Error& note) {
               return note.pattern.find("dynamic") != std::string_view::npos;
           });
}

}  // namespace

std::vector<Problem> warningsOf(const Document& document) {
    std::vector<Problem> warnings;
    const auto add = [&](const QString& topic, const QString& message) {
        if (std::ranges::find(warnings, message, &Problem::message) != warnings.end()) return;
        warnings.push_back({Severity::Warning, topic, message});
    };
    const auto addAll = [&](const QString& topic, const std::vector<Error>& errors) {
        for (const Error& error : errors) add(topic, views::sentence(error));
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
        for (const std::string& warning : run.result.warnings) {
            add(Notices::tr("Run %1").arg(*index + 1), views::sentence(views::text(warning)));
        }
    }
    return warnings;
}

Notices::Notices(Document& document, EditCommands& commands)
    : document_(document),
      failure_(new views::Banner(Severity::Error)),
      buildError_(new views::Banner(Severity::Error)),
      warnings_(new views::Banner(Severity::Warning)),
      undo_(new QPushButton(tr("Undo"))),
      pin_(new QPushButton(tr("Pin Shapes…"))) {
    failure_->setObjectName("failure");
    buildError_->setObjectName("buildError");
    warnings_->setObjectName("warnings");
    undo_->setObjectName("undoEdit");
    pin_->setObjectName("pin");
    auto* dismiss = new QAction(views::icon(views::Icon::Close), tr("Dismiss"), this);
    auto* retry = new QPushButton(tr("Build Again"));
    failure_->addButton(views::toolButton(dismiss));
    buildError_->addButton(undo_);
    buildError_->addButton(retry);
    warnings_->addButton(pin_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(1);
    for (views::Banner* banner : {failure_, buildError_, warnings_}) column->addWidget(banner);

    connect(dismiss, &QAction::triggered, this, &Notices::dismissFailure);
    connect(undo_, &QPushButton::clicked, &document.undoStack(), &QUndoStack::undo);
    connect(retry, &QPushButton::clicked, &document, &Document::rebuild);
    connect(pin_, &QPushButton::clicked, &commands, &EditCommands::pinShapes);
    connect(&document, &Document::opened, this, &Notices::dismissFailure);
    connect(&document, &Document::runAdded, this, &Notices::dismissFailure);
    for (const auto signal : {&Document::opened, &Document::settingsChanged,
                              &Document::buildChanged, &Document::runsChanged}) {
        connect(&document, signal, this, &Notices::showDocument);
    }
}

void Notices::showFailure(const Error& error) {
    failure_->setMessage(views::sentence(error));
}

void Notices::dismissFailure() {
    failure_->setMessage({});
}

void Notices::showDocument() {
    QString why;
    if (const std::optional<Error>& error = document_.buildError()) {
        why = views::sentence(tr("This recipe is not built: %1").arg(views::clause(*error)));
        if (document_.build()) why += ' ' + tr("The graph shows the last one that was.");
    }
    buildError_->setMessage(why);
    undo_->setVisible(document_.undoStack().canUndo());

    constexpr qsizetype mostLines = 3;
    QStringList lines;
    for (const Problem& warning : warningsOf(document_)) lines << warning.message;
    if (lines.size() > mostLines) {
        lines = lines.mid(0, mostLines - 1)
                << tr("%1 more are listed under Problems.").arg(lines.size() - mostLines + 1);
    }
    warnings_->setMessage(lines.join('\n'));
    pin_->setVisible(hasDynamicShapes(document_));
}

}  // namespace lowerdeck::gui
