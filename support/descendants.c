/* A process's descendants, read from /proc. */
#include "support/process.h"

#include "support/files.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads a list of PIDs. One that the buffer truncated has no blank after it, and is ignored. */
static size_t read_children(const char *path, pid_t *children, size_t capacity)
{
    char text[4096], *rest = text;
    size_t count = 0;
    file_read_start(path, text, sizeof text);
    while (count < capacity && (children[count] = (pid_t)strtol(rest, &rest, 10)) > 0 &&
           *rest == ' ')
        count++;
    return count;
}

pid_t get_parent_pid(pid_t process)
{
    char path[64], fields[256];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    const char *name_end =
        file_read_start(path, fields, sizeof fields) ? strrchr(fields, ')') : NULL;
    return name_end ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

/* A kernel without CONFIG_PROC_CHILDREN has no lists, so every process's parent is read. */
static size_t find_children(pid_t parent, pid_t *children, size_t capacity)
{
    const bool has_lists = path_exists("/proc/thread-self/children");
    char path[300];
    snprintf(path, sizeof path, has_lists ? "/proc/%d/task" : "/proc", parent);
    DIR *directory = opendir(path);
    size_t count = 0;
    for (const struct dirent *entry;
         directory && count < capacity && (entry = readdir(directory));) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, id);
        if (id > 0 && has_lists)
            count += read_children(path, children + count, capacity - count);
        else if (id > 0 && get_parent_pid(id) == parent)
            children[count++] = id;
    }
    if (directory)
        closedir(directory);
    return count;
}

void visit_descendants(pid_t parent, void (*visit)(pid_t process, void *context), void *context)
{
    pid_t children[512];
    const size_t count = find_children(parent, children, COUNT_OF(children));
    for (size_t i = 0; i < count; i++) {
        visit_descendants(children[i], visit, context);
        visit(children[i], context);
    }
}

static void send_signal(pid_t process, void *signal)
{
    kill(process, *(int *)signal);
}

size_t get_resident_bytes(pid_t process)
{
    char path[64], fields[128];
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    const char *second = file_read_start(path, fields, sizeof fields) ? strchr(fields, ' ') : NULL;
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void process_signal_descendants(pid_t parent, int signal)
{
    visit_descendants(parent, send_signal, &signal);
}
