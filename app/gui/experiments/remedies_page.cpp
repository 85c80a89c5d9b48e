#include "app/gui/experiments/cells.h"
#include "app/gui/experiments/experiments_tab.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

QString titleOf(const Remedy& remedy) {
    QStringList steps;
    for (const Error& step : remedy.steps) steps << views::clause(step);
    const QString all = steps.join(", ");
    return all.left(1).toUpper() + all.mid(1);
}

class RemediesPage final : public Experiment {
public:
    RemediesPage(Document& open, QObject* parent)
        : Experiment(open, open.experiments().remedies, "remedies",
                     {tr("Remedies"), tr("Find"),
                      tr("Compiles the fixes that suit refused nodes and costly boundaries, and "
                         "lists those that work.")},
                     parent) {}

    void start() override { document.experiments().startRemedies(); }

protected:
    bool showReport() override {
        const std::optional<Remedies>& found = document.experiments().remedies.report();
        if (found) showRemedies(*found);
        return found.has_value();
    }

private:
    void showRemedies(const Remedies& found) {
        views::Table table{.columns = {{tr("Remedy")},
                                       {tr("Kind")},
                                       {tr("Partitions"), true},
                                       {tr("Not delegated"), true},
                                       {tr("Work delegated"), true},
                                       {tr("Converted"), true},
                                       {tr("SNR, simulated"), true},
                                       {tr("Latency"), true}}};
        const auto addRow = [&](Cell title, Cell kind, const RemedyFigures& figures) {
            const Coverage& coverage = figures.coverage;
            table.rows.push_back(
                {std::move(title),
                 std::move(kind),
                 countCell(coverage.partitions),
                 countCell(coverage.operatorsLeft),
                 percentCell(coverage.workPercent),
                 {views::bytesText(coverage.convertedBytes), coverage.convertedBytes},
                 {views::decibelText(figures.snrDb), figures.snrDb},
                 latencyCell({.estimate = figures.estimate})});
        };
        addRow({.text = tr("As it is"), .italic = true}, {}, found.before);
        std::vector<Answer> answers(1);
        std::optional<std::size_t> advised;
        for (const Remedy& remedy : found.remedies) {
            if (&remedy == found.advised()) advised = answers.size();
            const views::Selection nodes = selectionOf(remedy.nodes);
            addRow({views::dotted({titleOf(remedy), views::someOf(nodes.origins, 3)})},
                   kindCell(remedy.kind), remedy.figures);
            const auto edit = [this, change = remedy.edit](const Recipe& current) {
                return edited(current, change, document.subject().model->origins);
            };
            answers.push_back({nodes, edit, titleOf(remedy)});
        }
        show(std::move(table), std::move(answers), advised,
             views::dotted({found.remedies.empty() ? tr("Nothing that was tried helps") : QString(),
                            tr("builds tried: %1").arg(found.builds),
                            tr("SNR against the float model; samples: %1").arg(found.samples)}));
    }

    static Cell kindCell(Remedy::Kind kind) {
        if (kind == Remedy::Kind::Exact)
            return {tr("Exact"), {}, tr("The same function, up to rounding.")};
        if (kind == Remedy::Kind::Setting)
            return {tr("Setting"), {}, tr("Your application may have to follow this change.")};
        return {tr("Approximate"),
                {},
                tr("It changes what the model computes."),
                views::iconOf(Severity::Warning)};
    }
};

}  // namespace

Experiment* remediesExperiment(Document& document, QObject* parent) {
    return new RemediesPage(document, parent);
}

}  // namespace lowerdeck::gui
