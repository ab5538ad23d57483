#include "fuzz/harness.h"
#include "fuzz/model-harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cw_fuzz_model(data, size);
    return 0;
}
