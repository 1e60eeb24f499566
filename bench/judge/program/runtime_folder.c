#include "bench/judge/program/runtime_folder.h"

#include "bench/toolchain/toolchain.h"
#include "support/files.h"

#include <pthread.h>

static const char embedded_protocol_h[] = {
#embed "runtime/protocol.h" suffix(, 0)
};
static const char embedded_launcher_c[] = {
#embed "runtime/launcher.c" suffix(, 0)
};
static const char embedded_tracer_c[] = {
#embed "runtime/tracer.c" suffix(, 0)
};
static const char embedded_check_syntax_py[] = {
#embed "runtime/check_syntax.py" suffix(, 0)
};
static const char embedded_many_cases_py[] = {
#embed "runtime/many_cases.py" suffix(, 0)
};
static const char embedded_ManyCases_java[] = {
#embed "runtime/ManyCases.java" suffix(, 0)
};
static const char embedded_many_cases_js[] = {
#embed "runtime/many_cases.js" suffix(, 0)
};
static const char embedded_habits_h[] = {
#embed "runtime/habits.h" suffix(, 0)
};

static const placeholder runtime_files[] = {
    {"protocol.h", embedded_protocol_h},       {"launcher.c", embedded_launcher_c},
    {"tracer.c", embedded_tracer_c},           {"check_syntax.py", embedded_check_syntax_py},
    {"many_cases.py", embedded_many_cases_py}, {"ManyCases.java", embedded_ManyCases_java},
    {"many_cases.js", embedded_many_cases_js}, {"habits.h", embedded_habits_h},
};

/* These are empty, since habits.h has what programs use of them. */
static const char windows_headers[] =
    "stdafx.h StdAfx.h Stdafx.h SDKDDKVer.h pch.h conio.h windows.h Windows.h tchar.h process.h";

static const char *write_runtime(error *err)
{
    const char *folder = directory_create_temporary(err);
    for (size_t i = 0; folder && i < COUNT_OF(runtime_files); i++)
        if (!file_write(path_join(folder, runtime_files[i].name), runtime_files[i].value, err))
            return NULL;
    if (!folder || !directory_create(path_join(folder, "windows"), err))
        return NULL;
    const string_list headers = split_string(windows_headers, " ");
    for (size_t i = 0; i < headers.count; i++)
        if (!file_write(format_string("%s/windows/%s", folder, headers.items[i]), "", err))
            return NULL;
    return folder;
}

const char *runtime_folder(error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const char *written;
    pthread_mutex_lock(&lock);
    const char *folder = written = written ? written : write_runtime(err);
    pthread_mutex_unlock(&lock);
    return folder;
}
