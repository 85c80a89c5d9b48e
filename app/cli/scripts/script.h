#pragma once

#include "app/cli/session/model_command.h"

namespace lowerdeck::cli {

struct ScriptFlag {
    std::string names;                 // "-m,--model_name"
    std::optional<OptionValue> value;  // none for a switch
    std::string help;
    std::string refusal;  // if there is one, why giving this flag ends the call
};

/// A command that stands in for a vendor's example script in ExecuTorch. It takes the script's
/// flags beside ours, and `prepare` translates them into ours.
class Script : public ModelCommand {
public:
    /// `flags` replace any of ours that have the same name, and are read back from `options`.
    Script(Console& terminal, const std::string& argument, const std::vector<ScriptFlag>& flags);

    /// As Python's parser does, it also takes a long name after one dash, and any unambiguous
    /// prefix of a name.
    Result<Flag> parse(const Usage& usage, std::vector<std::string> words) override;

    /// Sets the model from a name in ExecuTorch's examples, or from any location of ours.
    Result<void> chooseModel(std::string location);
    /// -q and --quantize, which may name a precision.
    bool translateQuantize(std::string_view usual);
    /// -s: custom operators. ExecuTorch's own library of quantized ones is not needed here.
    void translateLibrary();

    /// The call's recipe. If that is quantized and names no calibration data, it gets the model's
    /// example inputs.
    [[nodiscard]] Result<Recipe> scriptRecipe() const;
    /// The call's options, with one sample of the example inputs if it has no --data.
    Result<DeployOptions> deployOptions(const Recipe& recipe);
    /// Checks the devices, and creates the program's folder.
    Result<void> prepareOutput();
    /// `place`, with the compiled graph on standard error if --debug was given.
    Result<BuildPtr> placeAndDebug(const Recipe& recipe);
    /// Writes the program to `output`, and reports the build. The files, which may hold another
    /// form of the program, and the origin map go beside it, all or none.
    Result<void> saveProgram(const Build& build, std::map<Path, Bytes> files = {},
                             bool withOriginMap = false);
    /// In place of an ETRecord.
    [[nodiscard]] Path originMapFile() const;

    SettingFlags& settings = recipeFlags.settings;
    std::vector<std::string> ownFlags;  // the last name of each of the script's
    std::string name;                   // of the model, as the scripts put it into file names
    Path output;                        // the program
};

Result<std::int64_t> wholeNumberOf(std::string_view flag, const std::string& text);

CommandEntry armScript();
CommandEntry nxpScript();
CommandEntry qualcommScript();

}  // namespace lowerdeck::cli
