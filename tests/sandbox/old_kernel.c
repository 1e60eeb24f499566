/* Runs a command as on a kernel that has no Landlock. */
#include <errno.h>
#include <seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int count, char **words)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (count > 1 && filter &&
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0) == 0 &&
        seccomp_load(filter) == 0)
        execv(words[1], words + 1);
    return 127;
}
