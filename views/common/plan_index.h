#pragma once

#include <QColor>
#include <QHash>
#include <QStringList>
#include <memory>

#include "compiler_core/ir/model.h"
#include "compiler_core/metrics/run_result.h"
#include "compiler_core/program/plan.h"
#include "compiler_core/quantize/statistics.h"
#include "views/values/selection.h"

namespace lowerdeck {
struct Target;
}  // namespace lowerdeck

namespace lowerdeck::views {

/// A plan, indexed by the names that selections use.
class PlanIndex {
public:
    /// A method of a finished program has no target.
    PlanIndex(std::shared_ptr<const Plan> plan, std::shared_ptr<const Statistics> statistics,
              const Target* target = nullptr);

    [[nodiscard]] const Plan& plan() const { return *plan_; }
    [[nodiscard]] const Graph& graph() const { return plan_->graph; }
    [[nodiscard]] const Statistics& statistics() const { return *statistics_; }

    /// What a click on the node selects. Its key is the same in every build that has the node.
    [[nodiscard]] Selection selectionOf(ValueId id) const;
    [[nodiscard]] static Selection selectionOfOutput(std::size_t slot);
    /// The nodes that a selection covers, the picked one first.
    [[nodiscard]] ValueIds nodesOf(const Selection& selection) const;

    [[nodiscard]] ValueIds nodesHolding(const QString& origin) const {
        return byOrigin_.value(origin);
    }

    /// A delegate arranges constants as it likes, and its own operators state only physical shapes.
    [[nodiscard]] bool hasDimOrder(ValueId id) const;
    /// Shape and element type, and the dim order wherever it is known.
    [[nodiscard]] QString typeOf(ValueId id) const;
    /// "conv2d + batch_norm + relu", or "quantize".
    [[nodiscard]] QString title(ValueId id) const;
    /// "blocks.11.mlp.fc1"; nothing for a node of no module.
    [[nodiscard]] QString moduleOf(ValueId id) const;
    [[nodiscard]] bool isConversion(ValueId id) const;
    [[nodiscard]] bool isOperator(ValueId id) const;
    /// "int8", "16a4w" or "fp16"; nothing for plain float.
    [[nodiscard]] QString precisionOf(ValueId id) const;
    /// The same, or "float".
    [[nodiscard]] QString precisionName(ValueId id) const;

    /// "XNNPACK #1"
    [[nodiscard]] QString partitionName(std::size_t partition) const;
    [[nodiscard]] QColor hueOf(std::size_t partition) const;
    /// Whether the node runs on the CPU for want of something faster on its target.
    [[nodiscard]] bool fallsBack(ValueId id) const;
    [[nodiscard]] QColor hueOfNode(ValueId id) const;
    /// Operators are counted as they were exported, so a fused node counts for each of its parts.
    [[nodiscard]] int operatorsIn(std::size_t partition) const {
        return operatorCounts_[partition];
    }
    [[nodiscard]] std::size_t operators() const { return primaryNodes_.size(); }
    /// "XNNPACK" or "CPU"; nothing for what does not run.
    [[nodiscard]] QString placeOf(ValueId id) const;
    /// The node's inputs that are constants.
    [[nodiscard]] ValueIds constantsOf(ValueId id) const;
    /// "30 of 31 ops on XNNPACK · 2 partitions"
    [[nodiscard]] QString coverage() const;

private:
    std::shared_ptr<const Plan> plan_;
    std::shared_ptr<const Statistics> statistics_;
    const Target* target_;
    ValueIds primaryNodes_;
    std::vector<int> operatorCounts_;  // by partition
    QStringList keys_;
    QHash<QString, ValueId> byKey_;
    QHash<QString, ValueIds> byOrigin_;
};

/// What has been learnt about a plan's nodes. Each list is empty, or has an entry for each node.
struct NodeFigures {
    std::vector<std::optional<double>> milliseconds;
    Provenance timeSource = Provenance::Measured;
    std::vector<std::optional<double>> snrDb;  // against float
    Provenance errorSource = Provenance::Simulated;

    bool operator==(const NodeFigures&) const = default;
};

/// "not on XNNPACK: the stride is 4"
QString reasonText(const Refusal& refusal);
/// Each family of back ends has a colour of its own. A delegate that we do not know is grey.
QColor backendHue(std::string_view name, std::size_t partition = 0);

}  // namespace lowerdeck::views
