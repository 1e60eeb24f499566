/* Read before a source that has Windows habits. Each section is for a row of recipe.c. */
#ifndef LIFT_HABITS_H
#define LIFT_HABITS_H

/* NOLINTBEGIN: the names are Microsoft's */
#ifdef LIFT_WINDOWS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef char _TCHAR, TCHAR;
typedef unsigned DWORD;
#define _tmain main
#define getch() 0
#define _getch() 0
#define Sleep(milliseconds) ((void)0)
#define ZeroMemory(memory, size) memset(memory, 0, size)
#endif

#ifdef LIFT_CHECKED_CALLS
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define printf_s printf
#define fprintf_s fprintf
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
#define freopen_s(file, ...) (!(*(file) = freopen(__VA_ARGS__)))
#define gets_s(line, ...) (scanf("%[^\n]", (*(line) = 0, line)) == EOF ? 0 : (getchar(), line))
/* In C++ these may be called without the size. */
#define strcpy_s(to, ...) __builtin_strcpy(to, LIFT_SOURCE(__VA_ARGS__, __VA_ARGS__))
#define strcat_s(to, ...) __builtin_strcat(to, LIFT_SOURCE(__VA_ARGS__, __VA_ARGS__))
#define LIFT_SOURCE(first, second, ...) second
#define memcpy_s(to, room, from, size) __builtin_memcpy(to, from, size)
#endif

#ifdef LIFT_INT64
#define __int64 long long
#endif

#ifdef LIFT_I64
#include <stdio.h>
#ifdef __cplusplus
#include <cstdio> /* now, since it would undo the macros */
#endif
/* The format with ll for I64. It lasts until the next call. */
static inline const char *lift_format(const char *format)
{
    static char changed[4096];
    char *to = changed;
    if (__builtin_strlen(format) >= sizeof changed)
        return format;
    for (int is_conversion = 0; (*to = *format); to++, format++) {
        if (is_conversion && __builtin_strncmp(format, "I64", 3) == 0)
            *to++ = 'l', *to = 'l', format += 2;
        is_conversion = *to == '%' ? !is_conversion : is_conversion && *to < 'A';
    }
    return changed;
}
#define scanf(format, ...) scanf(lift_format(format), ##__VA_ARGS__)
#define printf(format, ...) printf(lift_format(format), ##__VA_ARGS__)
#define fscanf(file, format, ...) fscanf(file, lift_format(format), ##__VA_ARGS__)
#define fprintf(file, format, ...) fprintf(file, lift_format(format), ##__VA_ARGS__)
#endif

#ifdef LIFT_VOID_MAIN
#define main(...)                                                                                  \
    lift_main(__VA_ARGS__);                                                                        \
    __attribute__((no_sanitize("undefined"))) int main(int count, char **words)                    \
    {                                                                                              \
        void (*volatile call)(int, char **) = (void (*)(int, char **))lift_main;                   \
        call(count, words);                                                                        \
        return 0;                                                                                  \
    }                                                                                              \
    void lift_main(__VA_ARGS__)
#endif

#ifdef LIFT_MIN_MAX
#ifdef __cplusplus
#include <bits/stdc++.h> /* now, since it has variables of these names */
#endif
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#endif

#ifdef LIFT_LINUX_NAMES
#include <string.h>
#include <unistd.h>
#define index lift_index
#define link lift_link
#define pipe lift_pipe
#define pause lift_pause
#endif
/* NOLINTEND */

#endif
