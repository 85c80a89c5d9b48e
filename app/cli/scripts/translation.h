#pragma once

#include <string>

#include "app/cli/session/session.h"

// What the stand-ins for vendors' scripts share.

namespace lowerdeck::cli {

/// Sets the model from a name in ExecuTorch's examples, or from any location of ours. Returns the
/// name as the scripts put it into file names.
Result<std::string> chooseModel(Invocation& call, const std::string& name);

/// -q and --quantize, which may name a precision.
bool translateQuantize(Invocation& call, std::string_view usual);

/// -s: custom operators. ExecuTorch's own library of quantized ones is not needed here.
void translateLibrary(Invocation& call, Console& console);

/// The model's example inputs. A named model's are constant, so it gets random ones.
DataSource exampleData(const ModelSource& source);

/// The call's recipe. If that is quantized and names no calibration data, it gets `exampleData`.
Result<Recipe> scriptRecipe(const Invocation& call);

/// The call's options, with one sample of `exampleData` if it has no --data.
Result<DeployOptions> scriptDeployOptions(Session& session, const Recipe& recipe);

/// `place`, with the compiled graph on standard error if --debug was given.
Result<BuildPtr> placeForScript(Session& session, const Recipe& recipe);

/// Makes the program's folder, and fails if the program would replace an input.
Result<void> prepareOutput(const Invocation& call);

/// Writes the program to the call's output, and reports the build.
Result<void> saveProgram(Session& session, const Build& build);

/// Writes the origin map beside the call's output, in place of an ETRecord.
Result<void> saveOriginMap(Session& session, const Build& build);

Result<std::int64_t> wholeNumberOf(std::string_view flag, const std::string& text);

}  // namespace lowerdeck::cli
