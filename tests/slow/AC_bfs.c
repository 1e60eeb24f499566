/* Linear. */
#include "tall.h"

static int whole(int presses)
{
    return presses;
}

static void solve(void)
{
    search(whole);
}
