#include "bench/result/finding.h"

#include <string.h>

enum { MAX_DRAWN_FLOORS = 1000 };

const char *const verdict_codes[VERDICT_COUNT] = {"AC", "WA", "TLE", "MLE", "OLE",
                                                  "RE", "UB", "CE",  "PE"};
const char *const verdict_meanings[VERDICT_COUNT] = {"accepted",
                                                     "wrong answer",
                                                     "time limit exceeded",
                                                     "memory limit exceeded",
                                                     "output limit exceeded",
                                                     "runtime error",
                                                     "undefined behaviour",
                                                     "compile error",
                                                     "presentation error"};

bool set_shown_building(finding *failure, const lift_case *building)
{
    failure->route_floors.count = failure->route_floors.capacity = 0;
    failure->shown_building = (lift_case){};
    if (building->floors > MAX_DRAWN_FLOORS)
        return false;
    const size_t bytes = building->floors * sizeof *building->k;
    failure->shown_building = *building;
    failure->shown_building.k = memcpy(allocate_permanent(bytes, 1), building->k, bytes);
    return true;
}
