#pragma once

#include <string>
#include <vector>

#include "app/workbench/guard/file_content.h"

namespace lowerdeck {

struct DataSource;
struct ModelSource;
struct Recipe;

/// Collects what a request reads and writes, and refuses it if an output would destroy something.
/// A label is what the refusal calls a file: its flag, or a word such as "MODEL".
class OverwriteGuard {
public:
    /// Only an output of the content `savedAs` may replace it, as when a recipe is edited in place.
    void addInput(const std::string& label, const Path& file,
                  FileContent savedAs = FileContent::Other);
    /// With the files in it if it is a folder, and those that it names if it is an input list.
    void addDataSet(const std::string& label, const std::string& location);
    /// Any word of a command line or of a KEY=VALUE setting that names a file.
    void addFilesNamedIn(const std::string& label, const std::string& text,
                         const Path& folder = {});

    // Each of these adds every file that its subject names.
    void addData(const std::string& label, const DataSource& data);
    void addModel(const std::string& label, const ModelSource& model);
    void addRecipe(const std::string& label, const Recipe& recipe);
    void addRecipeFile(const std::string& label, const Path& file,
                       FileContent savedAs = FileContent::Other);
    void addBoard(const std::string& label, const std::string& nameOrPath);
    void addDevice(const std::string& label, const std::string& nameOrUrl);
    void addDeviceOption(const std::string& label, std::string_view key, const std::string& value);

    void addOutput(const std::string& label, const Path& file, FileContent content);
    /// `entries` are the names that are written in it. They may have a shell's wildcards.
    void addOutputFolder(const std::string& label, const Path& folder,
                         std::vector<std::string> entries);

    /// Fails with ErrorKind::WrongCall if an output would replace an input, another output, or a
    /// file that is recognisably of another content. Links are followed.
    [[nodiscard]] Result<void> check() const;
    /// Fails if an output has no name, or a file's folder does not exist.
    [[nodiscard]] Result<void> checkDestinations() const;
    [[nodiscard]] bool writesInside(const Path& folder) const;

private:
    struct Input {
        std::string label;
        Path path;
        FileContent savedAs = FileContent::Other;
        bool isDataSet = false;
    };
    struct Output {
        std::string label;
        Path path;
        FileContent content = FileContent::Other;
        bool isFolder = false;
        std::vector<std::string> entries;

        /// What exists now and would be replaced.
        [[nodiscard]] std::vector<Path> replaced() const;
        [[nodiscard]] bool writes(const Path& file) const;
        [[nodiscard]] bool hasEntry(const Path& name) const;
    };

    [[nodiscard]] Result<void> checkInputs(const Output& output) const;

    std::vector<Input> inputs_;
    std::vector<Output> outputs_;
};

}  // namespace lowerdeck
