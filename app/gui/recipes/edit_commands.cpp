#include "app/gui/recipes/edit_commands.h"

#include <QFileDialog>
#include <QMenu>
#include <QScopedValueRollback>

#include "app/gui/data/data_dialog.h"
#include "app/gui/devices/overwrite_question.h"
#include "app/gui/recipes/board_dialog.h"
#include "app/gui/recipes/recipe_dialogs.h"
#include "app/gui/tools/install_dialog.h"
#include "app/workbench/recipes/rule_edits.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/recipe/board_settings.h"
#include "views/common/wording.h"
#include "views/models/model_outline.h"
#include "views/models/target_choices.h"

namespace lowerdeck::gui {
namespace {

using views::text;

/// The data that was chosen before; or else an empty source that is preprocessed like `other`.
DataSource startingPoint(const std::optional<DataSource>& own,
                         const std::optional<DataSource>& other) {
    if (own) return *own;
    return other ? DataSource{.preprocessing = other->preprocessing,
                              .layout = other->layout,
                              .head = other->head,
                              .nmsIou = other->nmsIou}
                 : DataSource{};
}

Origins matchedBy(const std::vector<std::string>& patterns, const Origins& origins) {
    Origins matched;
    std::ranges::copy_if(origins, std::back_inserter(matched), [&](const OriginPtr& origin) {
        return std::ranges::any_of(
            patterns, [&](const std::string& match) { return matches(match, *origin); });
    });
    return matched;
}

}  // namespace

EditCommands::EditCommands(Session& session, QWidget* window)
    : QObject(window), session_(session), document_(session.document), window_(window) {}

void EditCommands::preview(const std::function<void()>& edit) {
    if (!document_.isModel()) return;
    const QScopedValueRollback guard(previewing_, true);
    edit();
}

void EditCommands::commit(Recipe recipe, const QString& description) {
    recipe = withFittingIo(std::move(recipe), document_.recipe());
    if (previewing_) {
        Q_EMIT previewed(recipe, description);
        return;
    }
    if (needsCalibration(recipe) && calibrationSets(recipe).empty()) {
        recipe.calibration = askForCalibration();
        if (!recipe.calibration) {
            Q_EMIT declined();
            return;
        }
    }
    document_.setRecipe(std::move(recipe), description);
}

template <typename Value>
void EditCommands::set(Value Recipe::*setting, const Value& value, const QString& description) {
    Recipe recipe = document_.recipe();
    recipe.*setting = value;
    commit(std::move(recipe), description);
}

void EditCommands::commitBoard(BoardProfile board, const QString& description,
                               const std::string& chip) {
    Recipe recipe = withBoard(document_.recipe(), std::move(board));
    // A limit that was dragged would hide the new size.
    const BoardMemory before = document_.recipe().board.value_or(BoardProfile()).memory;
    if (recipe.board->memory.ram != before.ram) recipe.maxRam.reset();
    if (recipe.board->memory.program != before.program) recipe.maxFlash.reset();
    const Result<const Target*> target = findTarget(chip.empty() ? recipe.target : chip);
    if (target && document_.isModel()) {
        recipe.target = document_.recipe().target;
        recipe = withTarget(std::move(recipe), **target, *document_.model());
    }
    commit(std::move(recipe), description);
}

void EditCommands::setBoard(const std::string& name) {
    if (name.empty()) {
        set(&Recipe::board, std::optional<BoardProfile>(), tr("Use No Board"));
    } else if (const Result<BoardProfile> board = loadProfile(name)) {
        commitBoard(*board, tr("Set Board to %1").arg(text(board->title)));
    } else if (!previewing_) {
        Q_EMIT declined();  // its file is gone, and the recipe keeps its copy
    }
}

void EditCommands::editBoard() {
    BoardProfile board =
        document_.recipe().board.value_or(BoardProfile{.title = tr("My board").toStdString()});
    std::string target = document_.recipe().target;
    if (editBoardProfile(board, target, window_))
        commitBoard(std::move(board), tr("Edit the Board"), target);
}

void EditCommands::setTarget(const std::string& name) {
    const Result<const Target*> target = findTarget(name);
    if (!target) return;  // the recipe's own, which the build has already refused
    commit(withTarget(document_.recipe(), **target, *document_.model()),
           tr("Set Target to %1").arg(text((*target)->title)));
}

void EditCommands::chooseOptions() {
    Recipe recipe = document_.recipe();
    if (editTargetOptions(*report::targetOf(recipe), recipe, window_))
        commit(recipe, tr("Change Target Options"));
}

QString EditCommands::nameOf(QuantScheme precision) const {
    return views::precisionText(precision, report::targetOf(document_.recipe()));
}

void EditCommands::setPrecision(QuantScheme precision) {
    set(&Recipe::precision, precision, tr("Set Precision to %1").arg(nameOf(precision)));
}

void EditCommands::setDimOrder(DimOrder order) {
    set(&Recipe::dimOrder, order, tr("Set Dim Order to %1").arg(views::dimOrderText(order)));
}

void EditCommands::setIntegerIo(bool on) {
    set(&Recipe::integerIo, on, on ? tr("Use Integer I/O") : tr("Use Float I/O"));
}

void EditCommands::setRuntime(const std::string& version) {
    set(&Recipe::runtime, version, tr("Support ExecuTorch %1").arg(text(version)));
}

std::optional<DataSource> EditCommands::askForCalibration() const {
    std::optional data =
        startingPoint(document_.recipeOfShownMethod().calibration, document_.project().data);
    return chooseData(DataPurpose::Calibration, data, document_, window_) ? data : std::nullopt;
}

void EditCommands::chooseCalibration() {
    const std::optional<DataSource> data = askForCalibration();
    if (!data) return;
    Recipe recipe = document_.recipe();
    // The first data serves every method, until another gets its own.
    const bool isOwn = document_.methods().size() > 1 && !calibrationSets(recipe).empty();
    (isOwn ? recipe.methods[document_.model()->method].calibration : recipe.calibration) = data;
    commit(std::move(recipe), tr("Change Calibration Data"));
}

bool EditCommands::chooseTestData() {
    std::optional data = startingPoint(document_.project().data, document_.recipe().calibration);
    if (!chooseData(DataPurpose::Test, data, document_, window_)) return false;
    session_.askedForTestData = true;
    document_.setTestData(data);
    return true;
}

void EditCommands::pinShapes() {
    Recipe recipe = document_.recipe();
    Recipe shown = document_.recipeOfShownMethod();
    if (!editShapes(*document_.model(), shown, window_)) return;
    const std::string& method = document_.model()->method;
    const bool isOwn = method != document_.methods().front() || recipe.methods.contains(method);
    (isOwn ? recipe.methods[method].shapes : recipe.shapes) = shown.shapes;
    commit(recipe, tr("Pin Shapes"));
}

void EditCommands::addMethod() {
    const QString file = QFileDialog::getOpenFileName(window_, tr("Add a Model as a Method"), {},
                                                      "*.pt2 *.tflite *.onnx");
    if (file.isEmpty()) return;
    Recipe recipe = document_.recipe();
    recipe.methods[Path(file.toStdString()).stem()].model = file.toStdString();
    commit(recipe, tr("Add a Model as a Method"));
}

void EditCommands::deploy() {
    if (!document_.project().data && !session_.askedForTestData && !chooseTestData()) return;
    if (agreesToOverwrite(session_.deployments, document_.project().devices(), window_))
        session_.deployments.deploy();
}

void EditCommands::install(const VendorTool& tool) {
    if (agreesToInstall(tool, window_)) session_.installer.install(tool, Licence::Accepted);
}

EditCommands::Scope EditCommands::scopeOf(const views::Selection& target) {
    if (!target.module.isEmpty()) return {target.module, {"module:" + target.module.toStdString()}};
    Scope scope{target.several ? views::operatorCount(static_cast<int>(target.origins.size()))
                               : target.origins.value(0)};
    for (const QString& name : target.origins)
        scope.matches.push_back("node:" + name.toStdString());
    return scope;
}

std::vector<EditCommands::Scope> EditCommands::scopesAround(const views::Selection& target) const {
    std::vector<Scope> scopes{scopeOf(target)};
    if (target.several) return scopes;
    const Origins& all = document_.model()->origins;
    const Origins picked = matchedBy({"node:" + target.origins.front().toStdString()}, all);
    if (picked.empty()) return {};
    QString module = target.module;
    if (module.isEmpty()) {
        const std::string& kind = picked.front()->kind;
        scopes.push_back({tr("Every %1").arg(text(kind)), {"kind:" + kind}});
        module = text(picked.front()->module);
    }
    // Only the modules that hold more than the scope before them.
    std::size_t size = matchedBy(scopes.front().matches, all).size();
    for (; !module.isEmpty(); module = module.section('.', 0, -2)) {
        const Scope around{tr("Module %1").arg(module), {"module:" + module.toStdString()}};
        const std::size_t held = matchedBy(around.matches, all).size();
        if (held > size) scopes.push_back(around);
        size = std::max(size, held);
    }
    return scopes;
}

void EditCommands::addRules(const Scope& scope, Rule setting) {
    const QString placing = setting.delegate == true ? tr("Delegate %1") : tr("Keep %1 on the CPU");
    const QString description = setting.precision
                                    ? tr("Set %1 to %2").arg(scope.name, nameOf(*setting.precision))
                                    : placing.arg(scope.name);
    std::vector<Rule> rules;
    for (const std::string& match : scope.matches) {
        setting.match = match;
        rules.push_back(setting);
    }
    Recipe recipe = withRules(document_.recipe(), rules, document_.model()->origins);
    // A rule that only repeats the recipe still overrules a repair.
    const Recipe effective = document_.effectiveRecipe();
    const auto differs = [&](const OriginPtr& node) {
        return setting.precision && settingsFor(effective, *node).precision != setting.precision;
    };
    if (recipe == document_.recipe() &&
        std::ranges::any_of(matchedBy(scope.matches, document_.model()->origins), differs))
        appendRange(recipe.rules, rules);
    commit(recipe, views::withoutMnemonics(description));
}

void EditCommands::setDelegate(const views::Selection& target, bool delegate) {
    addRules(scopeOf(target), {.delegate = delegate});
}

void EditCommands::setPrecisionOf(const views::Selection& target, QuantScheme precision) {
    addRules(scopeOf(target), {.precision = precision});
}

void EditCommands::clearRules() {
    Recipe recipe = document_.recipe();
    recipe.rules.clear();
    recipe.rewrites.clear();
    commit(recipe, tr("Reset Node Settings"));
}

void EditCommands::addRuleActions(QMenu& menu) {
    const views::Selection& target = document_.selection();
    if (!document_.isModel() || target.origins.isEmpty()) return;
    connect(&menu, &QMenu::aboutToHide, this, &EditCommands::previewEnded);
    const Recipe recipe = document_.effectiveRecipe();
    for (const Scope& scope : scopesAround(target)) {
        const Origins nodes = matchedBy(scope.matches, document_.model()->origins);
        // Each toggle is offered if it would change any of the nodes.
        const auto offer = [&](const Rule& rule, const QString& title) {
            const auto differs = [&](const OriginPtr& node) {
                const NodeSettings now = settingsFor(recipe, *node);
                return rule.precision ? now.precision != rule.precision
                                      : now.delegate != rule.delegate;
            };
            if (std::ranges::none_of(nodes, differs)) return;
            const auto edit = [this, scope, rule] { addRules(scope, rule); };
            const QAction* action =
                menu.addAction(title.arg(views::withoutMnemonics(scope.name)), this, edit);
            connect(action, &QAction::hovered, this, [this, edit] { preview(edit); });
        };
        if (views::canDelegate(recipe)) {
            offer({.delegate = false}, tr("Keep %1 on the CPU"));
            offer({.delegate = true}, tr("Delegate %1"));
        }
        for (const QuantScheme precision : views::nodePrecisions(recipe)) {
            const QString title =
                precision.isFloat() ? tr("Keep %2 in %1") : tr("Quantize %2 to %1");
            offer({.precision = precision}, title.arg(nameOf(precision)));
        }
        menu.addSeparator();
    }
}

}  // namespace lowerdeck::gui
