#include "app/gui/recipes/edit_preview.h"

#include <QGridLayout>
#include <QLabel>
#include <QTimer>

#include "app/gui/common/controls.h"
#include "app/gui/common/indexed.h"
#include "app/workbench/document/document.h"
#include "app/workbench/recipes/rule_edits.h"
#include "views/common/differences.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

QStringList figuresOf(const Build& build) {
    const Plan& plan = build.plan;
    const auto conversions = std::ranges::count_if(
        plan.graph.nodes, [](const Node& node) { return node.has(OpTrait::Conversion); });
    // A vendor's compiler takes seconds, so a preview goes without it.
    return {QString::number(plan.partitions.size()), QString::number(conversions),
            build.program.pieces.empty() ? views::Words::tr("not known yet")
                                         : views::bytesText(build.program.size()),
            views::bytesText(plan.memory.arenaSize)};
}

class EditPreview final : public QWidget {
public:
    EditPreview(Document& document, EditCommands& commands, views::GraphView& graph)
        : QWidget(&graph),
          document_(document),
          graph_(graph),
          title_(views::paragraph({}, "heading")),
          names_(views::plainLabel({}, "muted")),
          changes_(withName(views::plainLabel(), "previewChanges")),
          note_(withName(views::paragraph({}, "caption"), "previewNote")) {
        setObjectName("preview");
        setAccessibleName(tr("Preview"));
        setAttribute(Qt::WA_StyledBackground);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        names_->setText(
            QStringList{tr("Partitions"), tr("Conversions"), tr("Program"), tr("Arena")}.join(
                '\n'));
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(10, 8, 10, 8);
        grid->setVerticalSpacing(4);
        grid->setColumnStretch(1, 1);
        grid->addWidget(title_, 0, 0, 1, 2);
        grid->addWidget(names_, 1, 0);
        grid->addWidget(changes_, 1, 1);
        grid->addWidget(note_, 2, 0, 1, 2);
        hide();

        rest_.setSingleShot(true);
        rest_.setInterval(220);
        connect(&rest_, &QTimer::timeout, this, &EditPreview::start);
        connect(&commands, &EditCommands::previewed, this,
                [this](const Recipe& recipe, const QString& description) {
                    if (recipe == recipe_) return;
                    end();
                    if (recipe == document_.recipe()) return;
                    recipe_ = recipe;
                    title_->setText(QString(description).replace("&&", "&"));
                    rest_.start();
                });
        connect(&commands, &EditCommands::previewEnded, this, &EditPreview::end);
        for (const auto signal : {&Document::opened, &Document::settingsChanged})
            connect(&document, signal, this, &EditPreview::end);
    }

private:
    void start() {
        if (needsCalibration(*recipe_) && calibrationSets(*recipe_).empty()) {
            showCard(tr("This will ask for calibration data."));
            return;
        }
        const auto work = [builder = document_.builder(),
                           recipe = *recipe_](const Progress& progress) {
            return builder->place(recipe, progress);
        };
        job_.start({}, work, [this](const Result<BuildPtr>& build) {
            if (build) {
                showBuilds(document_.build() ? document_.build() : *build, *build);
            } else {
                showCard(views::sentence(
                    tr("It would not build: %1").arg(views::clause(build.error()))));
            }
        });
    }

    void end() {
        rest_.stop();
        job_.cancel();
        if (!std::exchange(recipe_, std::nullopt)) return;
        hide();
        changes_->clear();
        graph_.setMarks({});
    }

    void showBuilds(const BuildPtr& before, const BuildPtr& after) {
        QStringList lines = figuresOf(*before);
        const QStringList next = figuresOf(*after);
        for (qsizetype row = 0; row < lines.size(); ++row) {
            if (lines[row] != next[row]) lines[row] += " → " + next[row];
        }
        changes_->setText(lines.join('\n'));
        QHash<QString, QString> marks;
        for (const auto& node :
             views::differencesOf(after->model->origins, indexed(before), indexed(after))) {
            if (node.changed()) marks[node.origin] = "→ " + node.after;
        }
        showCard(tr("A preview. It would change %1.")
                     .arg(views::operatorCount(static_cast<int>(marks.size()))));
        graph_.setMarks(std::move(marks));
    }

    void showCard(const QString& note) {
        constexpr int width = 256;
        note_->setText(note);
        for (QLabel* label : {names_, changes_}) label->setVisible(!changes_->text().isEmpty());
        layout()->activate();
        setGeometry(graph_.width() - width - 10, 10, width, layout()->totalHeightForWidth(width));
        show();
        raise();
    }

    Document& document_;
    views::GraphView& graph_;
    std::optional<Recipe> recipe_;
    QLabel* title_;
    QLabel* names_;
    QLabel* changes_;
    QLabel* note_;
    QTimer rest_;
    LatestJob job_;
};

}  // namespace

void addEditPreview(Document& document, EditCommands& commands, views::GraphView& graph) {
    new EditPreview(document, commands, graph);
}

}  // namespace lowerdeck::gui
