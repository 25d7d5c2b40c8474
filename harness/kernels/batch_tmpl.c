#include "harness/kernels/batch.h"

void VECTOR_NAME(batch_narrow)(struct batch *batch) {
    if (precision_is_wide(batch->cases.precision)) {
        return;
    }
    for (int column = 0; column < shape_case_columns(batch->cases.shape); column++) {
        for (int row = 0; row < BATCH; row++) {
            batch->narrow[column][row] = (float)batch->cases.column[column][row];
        }
    }
}
