#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

// What the stand-ins for vendors' runners share. They take the real ones' flags, write their files
// and log their lines, and run the program on the ExecuTorch runtime of this computer.
//
// Tests steer them through files in $STAND_IN_HOME:
//   runner-fault  "kill", "hang", "full" or "garbage": what happens at the first inference
//   logging       "logcat" or "none", in place of the standard error
//   calls         gets a line for each start: the cores that it may use, and its arguments

namespace stand_in {

/// As gflags reads them. A default of "false" makes a switch, and any other flag is fatal.
using Flags = std::map<std::string, std::string>;
Flags parseFlags(int argc, char** argv, Flags defaults);

void recordCall(int argc, char** argv);
/// The first word in a file of $STAND_IN_HOME; empty if there is no such file.
std::string setting(const std::string& name);
void log(const std::string& message, char level = 'I');
[[noreturn]] void die(const std::string& message);

std::vector<std::string> split(const std::string& text, char separator);
std::string read(const std::string& path);
/// Like the real runners, it does not look whether that worked.
void write(const std::string& path, const std::string& content);
/// For the back end "QnnBackend".
void setQnnProfileLevel(int level);

class Model {
public:
    /// With no name, the method at that index.
    explicit Model(const std::string& path, std::size_t index = 0, const std::string& name = {});
    ~Model();

    void setInputs(const std::vector<std::string>& files);
    void keepTensors(std::string& buffer);
    /// In milliseconds.
    double execute();
    [[nodiscard]] std::vector<std::string> outputs() const;
    [[nodiscard]] std::string etdump() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace stand_in
