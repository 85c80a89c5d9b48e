// Calls methods as an application would: call_methods PROGRAM INPUT METHOD...
// Each takes the floats in INPUT, and the nth call's result goes to n.bin.

#include <executorch/extension/module/module.h>
#include <executorch/extension/tensor/tensor_ptr.h>

#include <fstream>
#include <span>

int main(int argc, char** argv) {
    using namespace executorch::extension;
    const std::span names(argv + 3, argv + argc);
    Module module(argv[1], Module::LoadMode::File, nullptr, nullptr, nullptr,
                  /*share_memory_arenas=*/true);
    for (const char* name : names) {
        if (module.load_method(name) != executorch::runtime::Error::Ok) return 1;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto meta = module.method_meta(names[i])->input_tensor_meta(0);
        std::vector<float> values(meta->nbytes() / sizeof(float));
        std::ifstream(argv[2], std::ios::binary)
            .read(reinterpret_cast<char*>(values.data()),
                  static_cast<std::streamsize>(meta->nbytes()));
        const TensorPtr input =
            make_tensor_ptr({meta->sizes().begin(), meta->sizes().end()}, values);
        const auto results = module.execute(names[i], input);
        if (!results.ok()) return 1;
        const auto& result = results->front().toTensor();
        std::ofstream(std::to_string(i) + ".bin", std::ios::binary)
            .write(result.const_data_ptr<char>(), static_cast<std::streamsize>(result.nbytes()));
    }
    return 0;
}
