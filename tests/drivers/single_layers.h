#pragma once

#include <string>
#include <vector>

namespace lowerdeck::test {

struct SingleLayer {
    std::string text;  // of its graph; the constants' values are left to fill
    bool quantized = false;
    bool onPortableKernels = false;
    bool channelsLast = false;
};

/// A layer of each kind, with sizes drawn from the seed.
std::vector<SingleLayer> singleLayers(unsigned seed);

}  // namespace lowerdeck::test
