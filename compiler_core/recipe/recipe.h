#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/boards/board_profile.h"
#include "compiler_core/ir/origin.h"
#include "compiler_core/ir/scheme.h"
#include "compiler_core/ir/types/tensor_type.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// A setting for some of the exported nodes. Of the rules that set it, the last one wins.
struct Rule {
    /// A node name, an operator kind or a module path (which covers its submodules). A bare name
    /// matches all three ways; "node:", "kind:" or "module:" in front allows only that one.
    std::string match;
    std::optional<bool> delegate;  // false takes the nodes away from the target's first back end
    std::optional<QuantScheme> precision;

    bool operator==(const Rule&) const = default;
};

/// Another way to compute a node, for a back end that refuses it as it is.
enum class RemedyKind : std::uint8_t {
    SplitStride,
    SplitPadding,
    SplitKernel,
    SplitGroups,
    LowerRank,
    SliceTranspose,
    // These change what the model computes.
    CheaperActivation,
    CheaperResize,
};

inline constexpr std::array remedyNames{"split-stride",       "split-padding", "split-kernel",
                                        "split-groups",       "lower-rank",    "slice-transpose",
                                        "cheaper-activation", "cheaper-resize"};

std::string_view toString(RemedyKind how);
Result<RemedyKind> remedyNamed(std::string_view name);
inline bool isApproximate(RemedyKind how) {
    return how >= RemedyKind::CheaperActivation;
}

/// It applies to those of the matched nodes that it suits, after the canonical rewrites.
struct RemedyRule {
    std::string match;  // as a Rule's
    RemedyKind how{};

    bool operator==(const RemedyRule&) const = default;
};

/// What a constant method returns.
using Metadatum = std::variant<bool, std::int64_t, double, std::string>;

/// How an activation's range follows from its statistics.
enum class RangeMethod : std::uint8_t { MinMax, MovingAverage, Percentile, LeastSquares };

/// "min-max", "moving-average", "percentile" or "mse".
std::string_view toString(RangeMethod method);

/// Names what refinement or training made. Where the file lies makes no difference to the program.
struct TunedWeights {
    Hash hash = 0;  // of the file's bytes
    std::string file;

    bool operator==(const TunedWeights& other) const { return hash == other.hash; }
};

/// An exported node that a repair gave a higher precision.
struct RaisedNode {
    std::string name;
    QuantScheme precision;
    bool delegate = true;
    double errorPercent = 0;  // its share of the outputs' error, simulated
    double costPercent = 0;   // what it adds to the plain program's work, estimated

    bool operator==(const RaisedNode&) const = default;
};

/// What the check found that a build needs. It lies under the user's own settings.
struct Repairs {
    Hash basis = 0;      // of the model, samples and settings that it was found for
    double plainDb = 0;  // the score without it
    std::vector<RaisedNode> raised;
    std::map<std::string, Interval> clips;
    std::optional<TunedWeights> tuned;

    [[nodiscard]] bool empty() const { return raised.empty() && clips.empty() && !tuned; }
    bool operator==(const Repairs&) const = default;
};

/// What one of several methods has of its own.
struct MethodSettings {
    std::optional<DataSource> calibration;  // in place of the recipe's
    std::map<std::string, Shape> shapes;  // with these, a model of one program gets another method
    std::string model;  // a .pt2 that it comes from, in place of the model's own archive

    bool operator==(const MethodSettings&) const = default;
};

/// All that the user edits.
struct Recipe {
    std::string target = "xnnpack";
    QuantScheme precision = schemes::fp32;
    std::optional<DataSource> calibration;
    DimOrder dimOrder = DimOrder::Contiguous;  // of the program's 4-D inputs and outputs
    bool integerIo = false;
    std::vector<Rule> rules;
    std::map<std::string, Shape> shapes;  // by input name, for dynamic dimensions
    std::map<std::string, Metadatum> metadata;
    std::string runtime = "1.6.0";               // the oldest ExecuTorch that must run the program
    std::map<std::string, std::string> options;  // the target's own; see Target::options
    RangeMethod ranges = RangeMethod::LeastSquares;
    double percentile = 99.99;  // of the values that RangeMethod::Percentile keeps, at each end
    /// Ranges that the user chose, by the names that `tensorNames` in quantize/ranges.h gives.
    std::map<std::string, Interval> clips;
    std::optional<TunedWeights> tuned;
    std::vector<RemedyRule> rewrites;  // in order
    bool autoRemedies = true;          // exact rewrites are added where they save time
    bool repair = true;
    bool acceptLoss = false;         // a ruined program is written all the same
    std::optional<Repairs> repairs;  // from an earlier build; used only while their basis holds
    std::optional<BoardProfile> board;
    std::optional<std::uint64_t> maxRam;  // in place of the board's
    std::optional<std::uint64_t> maxFlash;
    std::string method;  // that is shown, run and tuned; the first if empty
    std::map<std::string, MethodSettings> methods;

    bool operator==(const Recipe&) const = default;
};

/// With that method's own settings in place, and no word of methods. The recipe's shapes are the
/// first method's.
Recipe recipeOfMethod(Recipe recipe, const std::string& method, bool isFirst);
/// The recipe's, and those of its methods.
std::vector<DataSource> calibrationSets(const Recipe& recipe);

/// The board's memory, under the recipe's own limits.
BoardMemory roomOf(const Recipe& recipe);

/// It names the board, or the recipe's own limit.
Error describe(const Shortfall& shortfall, const Recipe& recipe);

/// Whether the precision or a rule asks for integers.
bool quantizes(const Recipe& recipe);
/// The same for integers whose ranges must be known beforehand.
bool needsCalibration(const Recipe& recipe);
/// `quantizes`, or whether its inputs and outputs are integers.
inline bool quantizesAnything(const Recipe& recipe) {
    return quantizes(recipe) || recipe.integerIo;
}

/// The versions of ExecuTorch that a recipe may name, oldest first.
std::span<const std::string> runtimeVersions();

bool matches(std::string_view match, const Origin& origin);
bool matchesAny(std::string_view match, const Origins& origins);

/// What the rules come to for one node.
struct NodeSettings {
    bool delegate = true;
    QuantScheme precision = schemes::fp32;

    bool operator==(const NodeSettings&) const = default;
};

NodeSettings settingsFor(const Recipe& recipe, const Origin& origin);
/// A fused node is held back, or kept in float, if any part of it is. Otherwise it has the
/// precision of its first part.
NodeSettings settingsFor(const Recipe& recipe, const Origins& origins);

/// Fails if a rule or a rewrite matches nothing, naming the nearest thing that exists.
Result<void> checkRules(const Recipe& recipe, const Origins& origins);

}  // namespace lowerdeck
