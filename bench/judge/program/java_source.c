#include "bench/judge/program/java_source.h"

#include "bench/judge/program/source_text.h"
#include "support/files.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>

typedef struct token {
    const char *text;
    int length;
} token;

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '.' ||
           (unsigned char)byte >= 0x80;
}

static const char *after(const char *text, const char *ending)
{
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : text + strlen(text);
}

static const char *after_literal(const char *text)
{
    const char quote = *text++;
    while (*text && *text != quote)
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text != '\0');
}

/* A dotted name or one other byte, past blanks, comments and literals. Empty at the end. */
static token next_token(token last)
{
    for (const char *text = last.text + last.length;;) {
        if (strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\r\n");
        } else if (strncmp(text, "/*", 2) == 0) {
            text = after(text + 2, "*/");
        } else if (*text == '"' || *text == '\'') {
            text = after_literal(text);
        } else if (isspace((unsigned char)*text)) {
            text++;
        } else {
            int length = *text != '\0';
            while (is_name_byte(*text) && is_name_byte(text[length]))
                length++;
            return (token){text, length};
        }
    }
}

static bool is(token word, const char *text)
{
    return (size_t)word.length == strlen(text) && strncmp(word.text, text, strlen(text)) == 0;
}

static bool starts_type(token word)
{
    return is(word, "class") || is(word, "interface") || is(word, "enum") || is(word, "record");
}

java_names java_source_names(const char *source)
{
    java_names names = {.package = ""};
    const char *outer = "Main", *file = NULL, *with_main = NULL;
    bool is_public = false;
    int depth = 0;
    for (token last = {source, 0}, word; (word = next_token(last)).length > 0; last = word) {
        depth += is(word, "{") - is(word, "}");
        is_public = depth == 0 && (is_public || is(word, "public"));
        if (depth == 0 && is(last, "package"))
            names.package = format_string("%.*s.", word.length, word.text);
        if (depth == 0 && (is(last, "import") || is(last, "static")))
            APPEND(names.imports, format_string("%.*s", word.length, word.text));
        if (depth == 0 && is_name_byte(*word.text) && starts_type(last)) {
            outer = format_string("%.*s", word.length, word.text);
            file = is_public ? outer : file;
        }
        if (depth == 1 && is(last, "void") && is(word, "main") && (!with_main || outer == file))
            with_main = outer;
    }
    names.file = file ? file : outer;
    names.main_class = format_string("%s%s", names.package, with_main ? with_main : names.file);
    names.has_main = with_main;
    return names;
}

/* Whether the source names a type, alone or among dots, that it does not declare. */
static bool needs_type(const char *source, const char *name, size_t length)
{
    bool is_named = false;
    for (token last = {source, 0}, word; (word = next_token(last)).length > 0; last = word)
        for (int at = 0, end; at < word.length; at = end + 1) {
            for (end = at; end < word.length && word.text[end] != '.';)
                end++;
            if ((size_t)(end - at) != length || strncmp(word.text + at, name, length) != 0)
                continue;
            if (starts_type(last))
                return false;
            is_named = true;
        }
    return is_named;
}

/* What cannot be read is no part, and javac then says what is missing. */
static const char *source_or_nothing(const char *path)
{
    const char *source = source_read(path, &(bool){0}, &(error){0});
    return source ? source : "";
}

static void add_parts(const char *folder, const char *source, string_list *files)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (!has_suffix(name, ".java") || !needs_type(source, name, strlen(name) - strlen(".java")))
            continue;
        const char *path = path_join(folder, name);
        if (!contains_string(*files, path) && !java_source_names(source_or_nothing(path)).has_main)
            APPEND(*files, path);
    }
    if (listing)
        closedir(listing);
}

static const char *folder_of(const char *path)
{
    const char *real = path_resolve(path_dirname(path));
    return real ? real : path_dirname(path);
}

const char *java_source_place(const char *path)
{
    return path_join(folder_of(path), path_basename(path));
}

string_list java_source_parts(const char *path)
{
    string_list files = {0};
    if (!path_has_extension(path, ".java"))
        return files;
    APPEND(files, java_source_place(path));
    for (size_t i = 0; i < files.count; i++) {
        const char *source = source_or_nothing(files.items[i]), *root = folder_of(files.items[i]);
        const java_names names = java_source_names(source);
        if (i == 0 && !names.has_main)
            break;
        add_parts(root, source, &files);
        for (string_list own = split_string(names.package, ".");
             own.count > 0 && strcmp(own.items[own.count - 1], path_basename(root)) == 0;
             own.count--)
            root = folder_of(root);
        for (size_t j = 0; j < names.imports.count; j++) {
            const string_list steps = split_string(names.imports.items[j], ".");
            const char *folder = root;
            for (size_t k = 0; k < steps.count; k++)
                add_parts(folder = path_join(folder, steps.items[k]), source, &files);
        }
    }
    string_list parts = {0};
    for (size_t i = 1; i < files.count; i++)
        APPEND(parts, files.items[i]);
    return parts;
}
