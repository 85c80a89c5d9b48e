// Compiles a model in float through the installed header alone: use_library MODEL

#include <iostream>

#include "compiler_core/api/lowerdeck/compiler.h"

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    lowerdeck::Compiler compiler(argv[1]);
    std::cout << compiler.compile(R"({"format": "lowerdeck-recipe", "version": 1})").bytes.size()
              << '\n';
} catch (const lowerdeck::CompileError& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
