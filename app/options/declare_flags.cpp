#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/options/flags.h"
#include "app/options/tuning_flags.h"
#include "compiler_core/base/text.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// Declares flags under one heading of the help.
struct Group {
    CLI::App& command;
    std::string heading;

    /// Given twice, the last one counts.
    template <typename Text>
    void add(const std::string& name, const std::string& value, Text& text,
             const std::string& help) const {
        const auto store = [&text](const std::string& given) { text = given; };
        command.add_option_function<std::string>(name, store, help)
            ->take_last()
            ->type_name(value)
            ->group(heading);
    }

    void toggle(const std::string& name, bool& on, const std::string& help) const {
        command
            .add_flag_callback(
                name, [&on] { on = true; }, help)
            ->group(heading);
    }

    void repeatable(const std::string& name, const std::string& value,
                    std::vector<std::string>& texts, const std::string& help) const {
        // Taken as they are: CLI11's own lists would split "[a,b]" and drop "{}".
        const auto store = [&texts](const CLI::results_t& given) {
            texts = given;
            return true;
        };
        command.add_option(name, CLI::callback_t(store), help)
            ->take_all()
            ->type_name(value)
            ->group(heading);
    }

    /// Several flags may append to one list, which then has the order of the command line.
    void appending(const std::string& name, const std::string& value,
                   std::vector<std::string>& texts, const std::string& ending,
                   const std::string& help) const {
        const auto store = [&texts, ending](const CLI::results_t& given) {
            texts.push_back(given.back() + ending);
            return true;
        };
        command.add_option(name, CLI::callback_t(store), help)
            ->take_all()
            ->trigger_on_parse()
            ->type_name(value)
            ->group(heading);
    }
};

}  // namespace

void declareModelFlags(CLI::App& command, ModelSource& source) {
    const Group group{command, "Model"};
    group.add("--weights", "FILE", source.weights, "A state dict for a .py or named model");
    group.add("--python", "FILE", source.python, "The Python that exports a .py or named model");
    group.repeatable("--op-library", "FILE", source.operatorLibraries,
                     "Load custom operators into LibTorch");
    declareKernelFlag(command, source.kernelLibraries);
}

void declareKernelFlag(CLI::App& command, std::vector<std::string>& libraries) {
    const Group group{command, "Model"};
    group.repeatable("--kernel-library", "FILE", libraries, "Load custom kernels into the runner");
}

void declareRecipeFlags(CLI::App& command, RecipeFlags& flags) {
    const Group group{command, "Recipe"};
    group.add("--recipe", "FILE", flags.file, "Start from this recipe; flags override it");
    group.add("--save-recipe", "FILE", flags.saveAs, "Write the recipe that results");
    group.add("--target", "NAME", flags.target,
              "See lowerdeck-cli list-targets (default " + Recipe().target + ')');
    group.repeatable("--option", "KEY=VALUE", flags.options, "Set an option of the target");
    group.add("--runtime", "VERSION", flags.runtime,
              "The oldest ExecuTorch to support: " + joined(runtimeVersions(), " | "));
    group.add("--quantize", "TYPE", flags.quantize, "int8 | int16 | 16a4w | 16a16w | fp16 | none");
    group.add("--calibration", "DATA", flags.calibration, "Samples to measure ranges on");
    group.add("--calibration-limit", "N", flags.calibrationLimit, "Use at most N of them");
    group.add("--ranges", "METHOD", flags.ranges,
              fmt::format("min-max | moving-average | percentile | mse (default {})",
                          toString(Recipe().ranges)));
    group.add("--percentile", "P", flags.percentile,
              fmt::format("Clip each end at this percentile (default {})", Recipe().percentile));
    group.repeatable("--clip", "NAME=LOW,HIGH", flags.clips, "Give this tensor its own range");
    group.repeatable("--keep-on-cpu", "NAME", flags.keepOnCpu,
                     "Do not delegate this node, operator kind or module");
    group.appending("--keep-float", "NAME", flags.precisions, "=float",
                    "Do not quantize this node, operator kind or module");
    group.appending("--precision", "NAME=TYPE", flags.precisions, "",
                    "Give this node, operator kind or module its own precision");
    group.repeatable("--rewrite", "NAME=HOW", flags.rewrites,
                     "Compute this node, kind or module in another way; see remedies");
    group.add("--dim-order", "ORDER", flags.dimOrder,
              "contiguous | channels-last, for 4-D inputs and outputs");
    command
        .add_flag_function(
            "--integer-io,!--no-integer-io",
            [&flags](std::int64_t count) { flags.integerIo = count > 0; },
            "Take and return quantized tensors")
        ->group(group.heading);
    group.repeatable("--shape", "INPUT=1,3,H,W", flags.shapes, "Pin a dynamic input's shape");
    group.repeatable("--metadata", "KEY=VALUE", flags.metadata, "Add a constant method");
}

void declareTuningFlags(CLI::App& command, TuningFlags& flags) {
    const Group group{command, "Refining and training"};
    const TrainingSettings usual;
    group.toggle("--refine", flags.refine, "Adapt the weights to their rounding, without labels");
    group.add("--promote", "PERCENT", flags.promote,
              fmt::format("How much of the model --refine may take out of int8 (default {})",
                          100 * RefinementOptions().promoted));
    group.toggle("--qat", flags.train,
                 "Train the quantized model, after --refine if that is given");
    group.add("--qat-data", "DATA", flags.data, "The samples (default: the calibration data)");
    group.add("--qat-labels", "FILE|FOLDER", flags.labels, "Their labels, or their PNG masks");
    group.add("--qat-loss", "LOSS", flags.loss,
              "distillation (default) | labels | auto, which takes labels if there are any");
    group.add("--qat-steps", "N", flags.steps, fmt::format("(default {})", usual.steps));
    group.add("--qat-epochs", "N", flags.epochs, "As many steps as N passes over the samples take");
    group.add("--qat-batch", "N", flags.batch,
              fmt::format("Samples a step (default {})", usual.batch));
    group.add("--qat-rate", "R", flags.rate,
              fmt::format("Levels that a weight may move in a step (default {})", usual.rate));
    group.add("--qat-seed", "N", flags.seed, "Decides the order of the samples (default 0)");
    group.add("--qat-curve", "OUT.csv", flags.curve, "Write each step's loss and accuracy");
    group.toggle("--resume", flags.resume, "Go on with the recipe's stopped training");
    group.toggle("--discard-tuning", flags.discard, "Drop the recipe's refined or trained weights");
}

void declarePreprocessingFlags(CLI::App& command, DataFlags& flags) {
    const Group group{command, "Data"};
    group.add("--scale", "S", flags.scale, "Values become (x * S - mean) / std; 1/255 is fine");
    group.add("--mean", "M[,M...]", flags.mean, "One, or one a channel");
    group.add("--std", "D[,D...]", flags.std, "One, or one a channel");
    group.add("--resize", "N|H,W", flags.resize, "Resize image files: the shorter side, or both");
    group.add("--crop", "N|H,W", flags.crop, "Then crop their centre");
    group.add("--interpolation", "NAME", flags.interpolation, "bilinear | bicubic | nearest");
    group.add("--layout", "NAME", flags.layout, "Of stored images: auto | nchw | nhwc");
    group.add("--limit", "N", flags.limit, "Use at most N samples");
    group.add("--seed", "N", flags.seed, "Seed random data, or draw the N samples at random");
}

void declareDataFlags(CLI::App& command, DataFlags& flags) {
    const Group group{command, "Data"};
    group.add("--data", "DATA", flags.location, "The samples to run: a file, a folder or random");
    group.add("--labels", "FILE", flags.labels, "Their labels, as a CSV or .npy file");
    group.add("--masks", "FOLDER", flags.masks, "A PNG mask for each image");
    group.add("--classes", "FILE", flags.classes, "The model's class names, one a line");
}

}  // namespace lowerdeck
