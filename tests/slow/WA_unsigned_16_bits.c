/* Keeps distances in an unsigned short. */
#include "tall.h"

static int narrow(int presses)
{
    return (unsigned short)presses;
}

static void solve(void)
{
    search(narrow);
}
