#include "app/gui/diagnosis/diagnosis_tabs.h"

#include <QElapsedTimer>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>

#include "app/gui/common/indexed.h"
#include "app/gui/diagnosis/limits_dialog.h"
#include "app/gui/results/report_tabs.h"
#include "app/workbench/deploy/deploy.h"
#include "compiler_core/recipe/recipe_json.h"
#include "views/common/wording.h"
#include "views/diagnosis/diagnosis_panels.h"
#include "views/widgets/choice_box.h"
#include "views/widgets/report_page.h"

namespace lowerdeck::gui {
namespace {

using views::ReportPage;
using views::text;

QString samplesText(std::size_t count, bool fromTestData) {
    return (fromTestData ? DiagnosisTabs::tr("%1 test samples")
                         : DiagnosisTabs::tr("%1 calibration samples"))
        .arg(count);
}

QString sideText(const std::string& ranOn, Provenance provenance) {
    return text(ranOn) + ", " + views::provenanceText(provenance);
}

}  // namespace

DiagnosisTabs::DiagnosisTabs(Document& document, ReportTabs& tabs)
    : QObject(&tabs),
      document_(document),
      tabs_(tabs),
      errors_(new views::LayerErrorsPanel),
      ranking_(new views::RankingPanel),
      checks_(new views::ChecksPanel),
      errorsPage_(new ReportPage("measure", tr("Measure"), errors_)),
      rankingPage_(new ReportPage("rank", tr("Rank"), ranking_)),
      checksPage_(new ReportPage("compare", tr("Compare"), checks_)),
      rounded_(new views::ChoiceBox),
      references_(new views::ChoiceBox) {
    rounded_->setObjectName("rounded");
    rounded_->setAccessibleName(tr("What is rounded"));
    rounded_->setFixedWidth(190);
    rounded_->setChoices({{"0", tr("Weights and activations")},
                          {"1", tr("Weights only")},
                          {"2", tr("Activations only")}},
                         "0");
    rankingPage_->addControl(rounded_);
    references_->setObjectName("reference");
    references_->setAccessibleName(tr("Reference"));
    references_->setFixedWidth(190);
    auto* limits = new QPushButton(tr("Limits…"));
    limits->setObjectName("limits");
    checksPage_->addControl(references_);
    checksPage_->addControl(limits);

    int place = tabs.count() - 2;  // before Problems and Log
    for (const auto& [page, title, begin] :
         {std::tuple(errorsPage_, tr("Layer Errors"), &DiagnosisTabs::measure),
          std::tuple(rankingPage_, tr("Sensitivity"), &DiagnosisTabs::rank),
          std::tuple(checksPage_, tr("Compare"), &DiagnosisTabs::compare)}) {
        tabs.insertTab(place++, page, title);
        connect(page, &ReportPage::startRequested, this, begin);
        connect(page, &ReportPage::stopRequested, &job_, &LatestJob::cancel);
    }
    connect(rounded_, &views::ChoiceBox::chosen, this, [this](const std::string& name) {
        whatIsRounded_ = static_cast<Rounded>(std::stoi(name));
    });
    connect(references_, &views::ChoiceBox::chosen, this, &DiagnosisTabs::chooseReference);
    connect(limits, &QPushButton::clicked, this, &DiagnosisTabs::chooseLimits);
    connect(errors_, &views::NodeBars::picked, &document, &Document::select);
    connect(ranking_, &views::NodeBars::picked, &document, &Document::select);
    connect(checks_, &views::ChecksPanel::picked, &document, &Document::select);
    connect(&job_, &LatestJob::statusChanged, this, &DiagnosisTabs::showState);
    connect(&document, &Document::opened, this, &DiagnosisTabs::showSubject);
    connect(&document, &Document::settingsChanged, this, &DiagnosisTabs::showState);
    connect(&document, &Document::buildChanged, this, &DiagnosisTabs::showState);
    connect(&document, &Document::runsChanged, this, &DiagnosisTabs::showReferences);
    connect(&document, &Document::selectionChanged, this, [this] {
        errors_->setSelection(document_.selection());
        ranking_->setSelection(document_.selection());
    });
    showSubject();
}

void DiagnosisTabs::addActions(QMenu& menu) {
    menu.addSeparator();
    actions_ = {menu.addAction(tr("Measure Layer &Errors"), this, &DiagnosisTabs::measure),
                menu.addAction(tr("Rank &Layers by Sensitivity"), this, &DiagnosisTabs::rank),
                menu.addAction(tr("Co&mpare with Reference"), this, &DiagnosisTabs::compare)};
    showState();
}

template <typename Report, typename Work, typename Show>
void DiagnosisTabs::start(ReportPage* page, bool needsDevice, const Work& work, const Show& show) {
    using Made = std::pair<BuildPtr, Report>;
    const auto run = [builder = document_.subject().builder, recipe = document_.recipe(),
                      device = needsDevice ? document_.device() : nullptr,
                      work](const Progress& progress) -> Result<Made> {
        BuildPtr build = LD_TRY(builder->build(recipe, progress));
        Report report = LD_TRY(work(*builder, build, device.get(), progress));
        return Made(std::move(build), std::move(report));
    };
    working_ = page;
    page->setError({});
    page->setWarnings({});
    tabs_.parentWidget()->show();
    tabs_.setCurrentWidget(page);
    job_.start(tr("starting"), run, [this, page, show](const Result<Made>& made) {
        if (!made) {
            page->setError(views::sentence(made.error()));
            tabs_.log(views::sentence(made.error()));
            return;
        }
        const auto& [build, report] = *made;
        captions_[page] = {show(report, build), build};
        tabs_.log(tabs_.tabText(tabs_.indexOf(page)) + ": " + captions_[page].words);
        QStringList warnings;
        for (const Message& warning : report.warnings) {
            warnings << views::sentence(warning);
            tabs_.log(warnings.back());
        }
        page->setWarnings(warnings);
    });
}

void DiagnosisTabs::measure() {
    const DiagnosisOptions options{document_.project().data};
    const auto work = [options](Builder& builder, const BuildPtr& build, Device* device,
                                const Progress& progress) {
        return measureLayers(builder, build, *device, options, progress);
    };
    const auto show = [this, options](const LayerErrors& errors, const BuildPtr& build) {
        errors_->setErrors(errors, indexed(build));
        Q_EMIT layerErrorsMeasured(errors, build);
        return views::dotted(
            {samplesText(errors.samples, options.data.has_value()), tr("simulated by LibTorch"),
             errors.device.empty()
                 ? QString()
                 : tr("device: %1").arg(sideText(errors.device, errors.provenance))});
    };
    start<LayerErrors>(errorsPage_, true, work, show);
}

QString DiagnosisTabs::showRanking(const Ranking& ranking, const BuildPtr& build) {
    ranking_->setRanking(ranking, indexed(build));
    return tr("the whole build: %1, simulated").arg(views::decibelText(ranking.whole.snrDb()));
}

void DiagnosisTabs::rank() {
    const std::optional<DataSource> data = document_.project().data;
    const auto showSoFar = [this](const Ranking& soFar, const BuildPtr& build) {
        captions_[rankingPage_] = {views::dotted({tr("Unfinished"), showRanking(soFar, build)}),
                                   build};
    };
    const auto work = [this, data, showSoFar, rounded = whatIsRounded_](
                          Builder&, const BuildPtr& build, Device*, const Progress& progress) {
        constexpr int pauseMs = 150;
        QElapsedTimer sinceShown;
        const auto observer = [&](const Ranking& soFar) {
            if (sinceShown.isValid() && !sinceShown.hasExpired(pauseMs)) return;
            sinceShown.start();
            job_.post(progress.stop, [showSoFar, soFar, build] { showSoFar(soFar, build); });
        };
        return rankLayers(*build, data, {rounded, observer}, progress);
    };
    const auto show = [this, data, part = rounded_->currentText()](const Ranking& ranking,
                                                                   const BuildPtr& build) {
        return views::dotted({part, samplesText(ranking.sampleCount, data.has_value()),
                              showRanking(ranking, build)});
    };
    start<Ranking>(rankingPage_, false, work, show);
}

void DiagnosisTabs::compare() {
    CompareOptions options = comparing_;
    options.data = document_.project().data;
    const auto work = [options](Builder& builder, const BuildPtr& build, Device* device,
                                const Progress& progress) {
        return lowerdeck::compare(builder, build, *device, options, progress);
    };
    const auto show = [this, fromTestData = options.data.has_value(),
                       reference = references_->currentText()](const Comparison& comparison,
                                                               const BuildPtr& build) {
        checks_->setChecks(comparison.checks, indexed(build));
        QStringList parts{
            tr("%1 of %2 missed").arg(comparison.misses()).arg(comparison.checks.size())};
        if (comparison.samples > 0) {
            parts << samplesText(comparison.samples, fromTestData)
                  << sideText(comparison.subject.ranOn, comparison.subject.provenance)
                  << tr("%1: %2").arg(reference, sideText(comparison.reference.ranOn,
                                                          comparison.reference.provenance));
        }
        return views::dotted(parts);
    };
    start<Comparison>(checksPage_, runsProgram(options), work, show);
}

void DiagnosisTabs::showSubject() {
    job_.cancel();
    errors_->clear();
    ranking_->clear();
    checks_->clear();
    for (ReportPage* page : {errorsPage_, rankingPage_, checksPage_}) {
        captions_[page] = {};
        page->setError({});
        page->setWarnings({});
        tabs_.setTabVisible(tabs_.indexOf(page), document_.subject().builder != nullptr);
    }
    comparing_ = {};
    referenceName_ = text(toString(comparing_.reference));
    showReferences();
    showState();
}

void DiagnosisTabs::showState() {
    for (QAction* action : actions_) action->setEnabled(document_.subject().builder != nullptr);
    const std::optional<LatestJob::Status>& status = job_.status();
    for (const auto& [page, caption] : captions_) {
        const bool running = status && page == working_;
        page->setRunning(running);
        if (running) {
            page->setProgress(*status);
            continue;
        }
        const bool outdated = caption.build && (caption.build->recipe != document_.recipe() ||
                                                caption.build->model != document_.subject().model);
        page->setStatus(views::dotted({outdated ? tr("Of an earlier build") : "", caption.words}));
    }
}

void DiagnosisTabs::showReferences() {
    std::vector<views::Choice> choices{
        {text(toString(Reference::Simulation)), tr("Simulation"), tr("in LibTorch")},
        {text(toString(Reference::CpuKernels)), tr("CPU kernels"), tr("the same quantization")},
        {text(toString(Reference::Float)), tr("Float model"), tr("in LibTorch")}};
    const QString others = tr("Another recipe");
    const std::vector<views::Run>& runs = document_.project().runs;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (!runs[index].recipe) continue;
        choices.push_back({QString::number(index), tr("Run %1").arg(index + 1),
                           views::recipeText(*runs[index].recipe), others});
    }
    if (referenceName_ == "file") choices.push_back({"file", otherRecipeTitle_, {}, others});
    choices.push_back({"open", tr("Recipe File…"), {}, others});
    references_->setChoices(std::move(choices), referenceName_);
}

void DiagnosisTabs::chooseReference(const std::string& name) {
    bool isRun = false;
    const std::size_t run = text(name).toULongLong(&isRun);
    if (name == "open") {
        const QString path = QFileDialog::getOpenFileName(&tabs_, tr("Reference Recipe"), {},
                                                          tr("Recipes (*.json)"));
        const Result<Recipe> recipe = loadRecipe(path.toStdString());
        if (!path.isEmpty()) checksPage_->setError(recipe ? "" : views::sentence(recipe.error()));
        if (recipe) {
            comparing_.reference = Reference::OtherRecipe;
            comparing_.otherRecipe = *recipe;
            otherRecipeTitle_ = views::fileName(path.toStdString());
            referenceName_ = "file";
        }
    } else {
        if (isRun) comparing_.otherRecipe = document_.project().runs.at(run).recipe.value();
        comparing_.reference = referenceNamed(name).value_or(Reference::OtherRecipe);
        referenceName_ = text(name);
    }
    showReferences();
}

void DiagnosisTabs::chooseLimits() {
    LimitsDialog dialog(comparing_.limits, comparing_.expectations, &tabs_);
    if (dialog.exec() != QDialog::Accepted) return;
    comparing_.limits = *dialog.limits();
    comparing_.expectations = *dialog.expectations();
    compare();
}

}  // namespace lowerdeck::gui
