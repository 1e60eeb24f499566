/* Compiled into each executable by cmake/TracedSolvers.cmake, which defines IMAGE_PATH. */
#include "bench/harness/fuzz/traced_solvers.h"

const unsigned char traced_solvers_image[] = {
#embed IMAGE_PATH if_empty(0)
};
const size_t traced_solvers_size = sizeof traced_solvers_image;
