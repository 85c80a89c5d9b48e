#include <lowerdeck/compiler.h>

#include <fstream>
#include <iostream>

int main() try {
    lowerdeck::Compiler compiler("fashion.pt2");
    const lowerdeck::CompiledProgram program = compiler.compile(R"({
        "format": "lowerdeck-recipe", "version": 1,
        "precision": "int8", "calibration": "calibration.npz"
    })");
    std::ofstream("fashion.pte", std::ios::binary)
        .write(reinterpret_cast<const char*>(program.bytes.data()), std::ssize(program.bytes));
    std::cout << program.partitions << " partition\n";
} catch (const lowerdeck::CompileError& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
