#include "views/models/model_outline.h"

#include <QSet>
#include <set>

#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

/// What is known about all the exported nodes under a row.
struct Tally {
    int delegated = 0;
    std::set<QuantScheme> precisions;
    QSet<QString> places;
    std::optional<std::size_t> firstPartition;
    bool onCpu = false;
    QColor hue;  // of the first part
};

/// "a", "a.b" and "a.b.c" for the last of them.
QStringList pathsTo(const QString& module) {
    QStringList paths;
    for (const QString& part : module.split('.', Qt::SkipEmptyParts)) {
        paths << (paths.isEmpty() ? part : paths.back() + '.' + part);
    }
    return paths;
}

class OutlineBuilder {
public:
    OutlineBuilder(const Model& model, const Recipe& recipe, const PlanIndex* planIndex)
        : recipe_(recipe), planIndex_(planIndex) {
        for (const OriginPtr& origin : model.origins) {
            for (const QString& path : pathsTo(text(origin->module))) ++sizes_[path];
        }
        for (const OriginPtr& origin : model.origins) add(*origin);
    }

    Outline finish() && {
        const bool hasChoice = canDelegate(recipe_);
        for (std::size_t index = 0; index < outline_.rows.size(); ++index) {
            Outline::Row& row = outline_.rows[index];
            const Tally& tally = tallies_[index];
            if (hasChoice) row.delegated = tickOf(tally.delegated, row.target.origins.size());
            if (planIndex_ != nullptr) setBadge(row, tally);
        }
        return std::move(outline_);
    }

private:
    static Qt::CheckState tickOf(qsizetype ticked, qsizetype all) {
        if (ticked == all) return Qt::Checked;
        return ticked == 0 ? Qt::Unchecked : Qt::PartiallyChecked;
    }

    void setBadge(Outline::Row& row, const Tally& tally) const {
        if (tally.places.size() != 1) {
            row.badge = tally.places.isEmpty() ? Words::tr("folded") : Words::tr("mixed");
            return;
        }
        row.badge = *tally.places.begin();
        row.hue = tally.hue;
        if (tally.onCpu || tally.precisions.size() > 1) return;
        const QuantScheme precision = *tally.precisions.begin();
        if (precision == recipe_.precision) return;
        const Target* target = report::targetOf(recipe_);
        const Backend* backend = planIndex_->plan().partitions[*tally.firstPartition].backend;
        const bool isFirst = target != nullptr && backend == target->accelerator();
        row.badge = dotted({row.badge, precisionText(precision, isFirst ? target : nullptr)});
    }

    std::size_t append(Outline::Row row) {
        outline_.rows.push_back(std::move(row));
        tallies_.emplace_back();
        return outline_.rows.size() - 1;
    }

    /// A module with a single operator is one row, under the module's name.
    void add(const Origin& origin) {
        const QString module = text(origin.module);
        std::optional<std::size_t> parent;
        QString parentPath;
        for (const QString& path : pathsTo(module)) {
            if (sizes_.value(path) == 1) break;
            if (!modules_.contains(path)) {
                modules_.insert(path, append({.parent = parent,
                                              .label = path.section('.', -1),
                                              .tip = path,
                                              .target = {.module = path}}));
            }
            parent = modules_.value(path);
            parentPath = path;
        }
        if (parent && parentPath == module)
            outline_.rows[*parent].detail = text(origin.moduleClass);

        const QString name = text(origin.name);
        const QString rest = module.mid(parentPath.isEmpty() ? 0 : parentPath.size() + 1);
        const std::size_t leaf =
            append({.parent = parent,
                    .label = rest.isEmpty() ? name : rest,
                    .detail = rest.isEmpty() ? QString() : name,
                    .tip = dotted({name, text(origin.kind), module, text(origin.moduleClass),
                                   text(origin.location())})});
        const NodeSettings settings = settingsFor(recipe_, origin);
        for (std::optional<std::size_t> row = leaf; row; row = outline_.rows[*row].parent) {
            outline_.rows[*row].target.origins << name;
            count(tallies_[*row], name, settings);
        }
    }

    void count(Tally& tally, const QString& name, NodeSettings settings) const {
        if (settings.delegate) ++tally.delegated;
        tally.precisions.insert(settings.precision);
        if (planIndex_ == nullptr) return;
        for (const ValueId id : planIndex_->nodesHolding(name)) {
            const Placement& placement = planIndex_->plan().placements[id];
            if (placement.backend == nullptr) continue;
            tally.places << backendTitle(placement.backend->name());
            if (!tally.hue.isValid()) tally.hue = planIndex_->hueOfNode(id);
            tally.onCpu = tally.onCpu || !placement.partition;
            if (!tally.firstPartition) tally.firstPartition = placement.partition;
        }
    }

    const Recipe& recipe_;
    const PlanIndex* planIndex_;
    QHash<QString, int> sizes_;  // operators, by module path

    QHash<QString, std::size_t> modules_;
    Outline outline_;
    std::vector<Tally> tallies_;
};

}  // namespace

Outline outlineOf(const Model& model, const Recipe& recipe, const PlanIndex* planIndex) {
    return OutlineBuilder(model, recipe, planIndex).finish();
}

bool canDelegate(const Recipe& recipe) {
    const Target* target = report::targetOf(recipe);
    return target != nullptr && target->hasAccelerator();
}

}  // namespace lowerdeck::views
