#include "app/gui/diagnosis/diagnosis_pages.h"

#include <QFileDialog>

#include "app/gui/common/controls.h"
#include "app/gui/common/indexed.h"
#include "app/gui/diagnosis/limits_dialog.h"
#include "views/diagnosis/diagnosis_panels.h"
#include "views/widgets/choice_box.h"

namespace lowerdeck::gui {
namespace {

using views::text;

QString samplesText(std::size_t count, bool onTestData) {
    return (onTestData ? AnalysisPage::tr("%1 test samples")
                       : AnalysisPage::tr("%1 calibration samples"))
        .arg(count);
}

QString sideText(const std::string& ranOn, Provenance provenance) {
    return text(ranOn) + ", " + views::provenanceText(provenance);
}

template <typename Report, typename Panel>
class DiagnosisPage : public AnalysisPage {
protected:
    DiagnosisPage(Session& owner, AnalysisOf<Diagnosis<Report>>& diagnosis, const char* name,
                  const Wording& words, Panel* body = new Panel)
        : AnalysisPage(owner, diagnosis, name, words, body), panel(body), diagnosis_(diagnosis) {
        connect(panel, &Panel::picked, &document, &Document::select);
        if constexpr (std::is_base_of_v<views::NodeBars, Panel>) {
            const auto follow = [this] { panel->setSelection(document.selection()); };
            connect(&document, &Document::selectionChanged, this, follow);
            follow();
        }
    }

    /// Returns the caption.
    virtual QString fill(const Diagnosis<Report>& found) = 0;

    QString showReport() override {
        if (!diagnosis_.started()) panel->clear();
        return diagnosis_.report() ? fill(*diagnosis_.report()) : QString();
    }

    void addBox(QComboBox* box, const char* name, const QString& title) {
        box->setFixedWidth(190);
        addControl(withName(box, name, title));
    }

    Panel* panel;

private:
    const AnalysisOf<Diagnosis<Report>>& diagnosis_;
};

class LayerErrorsPage final : public DiagnosisPage<LayerErrors, views::LayerErrorsPanel> {
public:
    explicit LayerErrorsPage(Session& owner)
        : DiagnosisPage(owner, owner.analyses.layerErrors, "measure",
                        {tr("Layer Errors"), tr("Measure"), tr("Measure Layer &Errors")}) {}

protected:
    void start() override { session.analyses.startLayerErrors(); }

    QString fill(const Diagnosis<LayerErrors>& found) override {
        panel->setErrors(found, indexed(found.build));
        const QString device = tr("device: %1").arg(sideText(found.device, found.provenance));
        return views::dotted({samplesText(found.samples, found.onTestData),
                              tr("simulated by LibTorch"),
                              found.device.empty() ? QString() : device});
    }
};

class RankingPage final : public DiagnosisPage<Ranking, views::RankingPanel> {
public:
    explicit RankingPage(Session& owner)
        : DiagnosisPage(owner, owner.analyses.ranking, "rank",
                        {tr("Sensitivity"), tr("Rank"), tr("Rank &Layers by Sensitivity")}),
          rounded_(new QComboBox) {
        // In the order of Rounded.
        rounded_->addItems(
            {tr("Weights and activations"), tr("Weights only"), tr("Activations only")});
        rounded_->setCurrentIndex(static_cast<int>(session.analyses.diagnosis.rounded));
        addBox(rounded_, "rounded", tr("What is rounded"));
        connect(rounded_, &QComboBox::activated, this, [this](int index) {
            session.analyses.diagnosis.rounded = static_cast<Rounded>(index);
        });
    }

protected:
    void start() override { session.analyses.startRanking(); }

    QString fill(const Diagnosis<Ranking>& found) override {
        panel->setRanking(found, indexed(found.build));
        return views::dotted(
            {rounded_->itemText(static_cast<int>(found.settings.rounded)),
             samplesText(found.sampleCount, found.onTestData),
             tr("the whole build: %1, simulated").arg(views::decibelText(found.whole.scoreDb()))});
    }

private:
    QComboBox* rounded_;
};

class ComparisonPage final : public DiagnosisPage<Comparison, views::ChecksPanel> {
public:
    explicit ComparisonPage(Session& owner)
        : DiagnosisPage(owner, owner.analyses.comparison, "compare",
                        {tr("Board Check"), tr("Run Check"), tr("Check A&gainst a Reference")}),
          settings_(owner.analyses.diagnosis),
          references_(new views::ChoiceBox) {
        addBox(references_, "reference", tr("Reference"));
        connect(references_, &views::ChoiceBox::chosen, this, &ComparisonPage::chooseReference);
        addControl(makeButton("limits", tr("Limits…"), this, [this] {
            if (editLimits(settings_.comparison, this)) start();
        }));
        for (const auto signal : {&Document::opened, &Document::runsChanged})
            connect(&document, signal, this, &ComparisonPage::showReferences);
        showReferences();
    }

protected:
    void start() override { session.analyses.startComparison(); }

    QString fill(const Diagnosis<Comparison>& found) override {
        panel->setChecks(found.checks, indexed(found.build));
        QStringList parts{tr("%1 of %2 missed").arg(found.misses()).arg(found.checks.size())};
        if (found.samples > 0) {
            parts << samplesText(found.samples, found.onTestData)
                  << sideText(found.tested.ranOn, found.tested.provenance)
                  << tr("%1: %2").arg(chosenIn(found.settings).title,
                                      sideText(found.reference.ranOn, found.reference.provenance));
        }
        return views::dotted(parts);
    }

private:
    /// Those of the references that need no recipe.
    static std::vector<views::Choice> fixedChoices() {
        return {
            {text(toString(Reference::Simulation)), tr("Simulation"), tr("in LibTorch")},
            {text(toString(Reference::CpuKernels)), tr("CPU kernels"), tr("the same quantization")},
            {text(toString(Reference::Float)), tr("Float model"), tr("in LibTorch")}};
    }

    static views::Choice runChoice(std::size_t run, const Recipe& recipe) {
        return {QString::number(run), tr("Run %1").arg(run), views::recipeText(recipe),
                tr("Another recipe")};
    }

    static views::Choice chosenIn(const DiagnosisSettings& settings) {
        for (const views::Choice& choice : fixedChoices()) {
            if (choice.name == text(toString(settings.comparison.reference))) return choice;
        }
        if (settings.referenceRun)
            return runChoice(*settings.referenceRun, settings.comparison.otherRecipe);
        return {"file", views::fileName(settings.referenceFile.native()), {}, tr("Another recipe")};
    }

    void showReferences() {
        std::vector<views::Choice> choices = fixedChoices();
        const std::vector<RunRecord>& runs = session.runs.all();
        for (std::size_t index = 0; index < runs.size(); ++index) {
            if (runs[index].recipe)
                choices.push_back(runChoice(numberOf(runs, index), *runs[index].recipe));
        }
        const views::Choice chosen = chosenIn(settings_);
        if (!isAmong(chosen.name, choices, &views::Choice::name)) choices.push_back(chosen);
        choices.push_back({"open", tr("Recipe File…"), {}, tr("Another recipe")});
        references_->setChoices(std::move(choices), chosen.name);
    }

    void chooseReference(const std::string& name) {
        bool isRun = false;
        const std::size_t run = text(name).toULongLong(&isRun);
        if (isRun) {
            if (const auto index = session.runs.withNumber(run))
                useRecipe(session.runs.all()[*index].recipe.value(), run, {});
        } else if (name == "open") {
            const Path path = QFileDialog::getOpenFileName(this, tr("Reference Recipe"), {},
                                                           tr("Recipes (*.json)"))
                                  .toStdString();
            const Result<Recipe> recipe = session.exporter.readRecipe(path);
            if (!path.empty()) setError(recipe ? "" : views::sentence(recipe.error()));
            if (recipe) useRecipe(*recipe, std::nullopt, path);
        } else {
            settings_.comparison.reference = referenceNamed(name).value_or(Reference::OtherRecipe);
        }
        showReferences();
    }

    void useRecipe(const Recipe& recipe, std::optional<std::size_t> run, const Path& file) {
        settings_.comparison.reference = Reference::OtherRecipe;
        settings_.comparison.otherRecipe = recipe;
        settings_.referenceRun = run;
        settings_.referenceFile = file;
    }

    DiagnosisSettings& settings_;
    views::ChoiceBox* references_;
};

}  // namespace

AnalysisPage* makeLayerErrorsPage(Session& session) {
    return new LayerErrorsPage(session);
}

AnalysisPage* makeRankingPage(Session& session) {
    return new RankingPage(session);
}

AnalysisPage* makeBoardCheckPage(Session& session) {
    return new ComparisonPage(session);
}

}  // namespace lowerdeck::gui
