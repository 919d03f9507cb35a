// Picks the kernels for the processor at hand.
#pragma once

#include <string_view>
#include <vector>

#include "neural/runtime/kernels.hh"

namespace redraft::neural {

// The quickest first.
std::vector<const Kernels*> SupportedKernels();

// The quickest, unless a test or a benchmark has chosen others.
const Kernels& kernels();
void UseKernels(std::string_view name);

}  // namespace redraft::neural
