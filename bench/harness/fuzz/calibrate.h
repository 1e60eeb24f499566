/* Finds the sizes and timeouts that suit a plugin, which may be correct but far from linear. */
#ifndef LIFT_CALIBRATE_H
#define LIFT_CALIBRATE_H

#include "bench/harness/session/session.h"

/* Sets the solver's timeout and, if it `is_slow` and `requested_floors` is 0, its size limit. A
 * failure becomes its finding. No case is reported, since every shard repeats them. */
[[nodiscard]] bool calibrate_plugin(session *s, size_t index, uint32_t requested_floors,
                                    bool *is_slow, error *err);

#endif
