#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/models/model_source.h"
#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/metrics/run_record.h"

namespace lowerdeck {

inline constexpr std::string_view projectExtension = ".lowerdeck";

/// All that Save stores. The file is described in docs/reference/files.md.
struct Project {
    ModelSource model;  // its location may also be a .pte or an .etdp
    Recipe recipe;
    std::string method = "forward";  // of a finished program
    std::optional<DataSource> data;  // to test with
    std::string device = "local";
    std::vector<RunRecord> runs;
    ScoringOptions scoring;
    std::vector<std::string> otherDevices;  // that Deploy runs on beside `device`
    bool splitData = false;                 // they share the samples, and give one run

    /// `device`, then the others.
    [[nodiscard]] std::vector<std::string> devices() const;

    bool operator==(const Project&) const = default;
};

/// What the model and the scorer would execute.
std::vector<std::string> codeRunBy(const Project& project);

bool isProjectFile(const Path& path);

/// Reads that one file, and nothing that it names.
Result<Project> loadProject(const Path& path);
/// Paths are stored relative to the file.
Result<void> saveProject(const Project& project, const Path& path);

/// What a file in `folder` holds for it.
Json toJson(const Project& project, const Path& folder);

enum class SampleModel : std::uint8_t { Classifier, Detector, KeywordSpotter };

/// A model that ships with Lowerdeck, with its calibration and test data.
Result<Project> sampleProject(SampleModel which = SampleModel::Classifier);

}  // namespace lowerdeck
