#include "bench/judge/program/recipe.h"

/* clang-format off */
#define FOR_LUOGU {[DIALECT_LUOGU] = true}
#define FOR_BOTH {[DIALECT_HDU] = true, [DIALECT_LUOGU] = true}

const build_option c_standards[] = {
    {"C99", "-std=gnu99 -fgnu89-inline"},
    {"C11", "-std=gnu11 -fgnu89-inline", "static_assert|align|timespec"},
    {"C23", "-std=gnu2x -fgnu89-inline",
     "\\b(bool|true|false|nullptr(_t)?|constexpr|typeof_unqual|auto|static_assert|thread_local|align(as|of)|unreachable|"
     "char8_t|_BitInt|[Cc]2[3Xx])\\b|\\[\\[|u8'|[0-9][0-9a-fA-Fx]*'[0-9a-fA-F]|enum.*:|\\(\\.\\.\\.\\)|va_start",
     .fix = "it needs C23, so rewrite it in C99", FOR_BOTH, .may_replace_helps = true},
    {0}};

/* Messages quote the faulty line, so a sign can name what a standard added or took away. */
const build_option cxx_standards[] = {
    {"C++14", "-std=c++14"},
    {"C++17", "-std=gnu++17", "declared|member|template|type|match|conver|constexpr|17"},
    {"C++20", "-std=gnu++20",
     "\\+\\+2[0a]|ranges|views|span|concept|requires|<=>|contains|ssize|s_with|erase|numbers|format|midpoint|"
     "popcount|count[lr]_|bit_|const(eval|init|expr)|to_array|emplace|construct|auto|operator"},
    {"C++23", "-std=gnu++2b", "\\+\\+2[3b]|ranges|views|print(ln)?\\b|contains|this auto|expected<|_range"},
    {"C++11", "-std=gnu++11", "\\bgets\\b|ambiguous"},
    {"C++98", "-std=gnu++98",
     "ambiguous|redeclared|redefinition|conflict|narrow|literal|make_pair|nullptr|constexpr|[io]stream.* (bool|int)\\b"},
    {"permissive C++14", "-std=gnu++14 -fpermissive", "-fpermissive",
     .fix = "mend the error that the compiler marks with -fpermissive", FOR_BOTH},
    {0}};

const build_option pascal_standards[] = {
    {"Free Pascal", ""},
    {"Object Pascal", "-Mobjfpc", "not found", .fix = "start it with {$mode objfpc}", FOR_BOTH},
    {"Delphi", "-Mdelphi", "not found|Duplicate", .fix = "start it with {$mode delphi}", FOR_BOTH},
    {0}};

const build_option rust_standards[] = {
    {"Rust 2024", "--edition=2024"},
    {"Rust 2021", "--edition=2021", "^error: (argument for `--edition`|edition 2024 is unstable|the crate requires edition 2024)", .is_stand_in = true},
    {"Rust 2021", "--edition=2021", .fix = "mend what edition 2024 refuses", FOR_LUOGU},
    {0}};

#define HABIT(section) "-include {runtime}/habits.h -DLIFT_" section
#define UNKNOWN(names) "(error:|undefined reference).*\\b(" names ")\\b"
/* The compiler stops at the first that is missing, and the source shows the others. */
#define WINDOWS_HEADER(file, sign) \
    {file, "-idirafter {runtime}/windows " HABIT("WINDOWS"), \
     "error: .?([Ss]td[Aa]fx|SDKDDKVer|pch|conio|[Ww]indows|tchar|process)\\.h", "^[ \t]*# *include *.(" sign ")\\.h", \
     "remove " file ", which exists only on Windows", FOR_LUOGU}
/* GCC's and Clang's errors for a name with no declaration. A quotation mark is one to three bytes. */
#define UNDECLARED(names) \
    "error: .{1,3}(" names ")\\b.{1,3} (was not declared|has not been declared|does not name a)|" \
    "(undeclared identifier|unknown type name|no template named) '(" names ")'"
#define UNDECLARED_IN_STD(names) \
    "error: .{1,3}(std::)?(" names ")\\b.{1,3} (is not a member of .{1,3}std|in namespace .{1,3}std|has not been declared)|" \
    "named '(" names ")' in namespace 'std'|std::(" names ")<.* incomplete type|undefined template 'std::(" names ")<"
/* Visual C++ and older releases of libstdc++ include these from other standard headers. */
#define MISSING_HEADER(file, message_sign, source_sign) \
    {"no <" file ">", "-include " file, message_sign, source_sign, "add #include <" file ">", FOR_LUOGU}
#define HAS_CXX_HEADER "include *[<\"][a-z_]+[>\"]"
#define MISSING_C_HEADER(stem, names) \
    MISSING_HEADER(stem ".h", UNDECLARED(names), "include *[<\"]([abd-z][a-z_]*|stdafx.h|pch.h)[>\"]"), \
    MISSING_HEADER("c" stem, UNDECLARED_IN_STD(names), HAS_CXX_HEADER)
#define MISSING_CXX_HEADER(file, names) MISSING_HEADER(file, UNDECLARED(names) "|" UNDECLARED_IN_STD(names), HAS_CXX_HEADER)
/* Without std:: or a call, an undeclared `count` is more likely a variable. */
#define ALGORITHMS \
    "(stable_|partial_)?sort|reverse|unique|nth_element|(min|max|minmax)_element|(lower|upper)_bound|binary_search|" \
    "(next|prev)_permutation|(push|pop|make|sort)_heap|(all|any|none)_of|for_each|(find|count|copy|remove)_if|transform|clamp"
#define COMMON_ALGORITHMS "find|count|fill(_n)?|copy|min|max|remove|replace|rotate"
#define LINUX_NAME(name) \
    {"a global named " name, HABIT("LINUX_NAMES"), "\\b" name "\\b.*different kind", \
     .fix = "rename " name ", which is a function on Linux", FOR_LUOGU}

const build_option c_helps[] = {
    WINDOWS_HEADER("stdafx.h", "[Ss]td[Aa]fx"),
    WINDOWS_HEADER("pch.h", "pch"),
    WINDOWS_HEADER("conio.h", "conio"),
    WINDOWS_HEADER("windows.h", "[Ww]indows"),
    WINDOWS_HEADER("tchar.h", "tchar"),
    WINDOWS_HEADER("process.h", "process"),
    {"scanf_s", HABIT("CHECKED_CALLS"), UNKNOWN("([fs]?(scan|print)f|f(re)?open|gets|str(cpy|cat)|memcpy)_s"),
     .fix = "write scanf for scanf_s, and so for its kin", FOR_LUOGU},
    {"__int64", HABIT("INT64"), "error: .*(\n.*)?\\b__int64\\b", .fix = "write long long for __int64", FOR_LUOGU},
    {"%I64d", HABIT("I64"), "%[-0-9]*I64[diu]", .fix = "write %lld for %I64d", FOR_LUOGU},
    {"void main", HABIT("VOID_MAIN"), "main.{1,3} (must return|is not)", "void[[:space:]]+main",
     "write int main, and end it with return 0", FOR_LUOGU},
    MISSING_C_HEADER("string", "mem(set|cpy|cmp|move)|str(len|n?cpy|n?cmp|cat)"),
    MISSING_C_HEADER("stdio", "[fs]?(scan|print)f|(get|put)(char|s)|freopen|EOF"),
    MISSING_C_HEADER("stdlib", "system|exit|(m|c|re)alloc|free|abs|atoi|qsort"),
    MISSING_C_HEADER("limits", "(U?INT|U?L?LONG|U?SHRT|U?CHAR)_(MAX|MIN)"),
    MISSING_C_HEADER("math", "fabs|sqrt|pow|ceil|log(2|10)|INFINITY"),
    MISSING_C_HEADER("stdint", "u?int((_fast|_least)?(8|16|32|64)|ptr|max)_t|U?INT(8|16|32|64)_(MAX|MIN|C)|SIZE_MAX"),
    MISSING_C_HEADER("ctype", "is(digit|space|alpha|alnum)|to(lower|upper)"),
    MISSING_HEADER("cassert", UNDECLARED("assert"), HAS_CXX_HEADER),
    MISSING_HEADER("algorithm", UNDECLARED(ALGORITHMS) "|" UNDECLARED_IN_STD(ALGORITHMS "|" COMMON_ALGORITHMS) "|"
                   "no matching function for call to .{1,3}(" COMMON_ALGORITHMS ")\\b|"
                   "(" UNDECLARED("find|count") ").*\n.*\\b(find|count) *\\(", HAS_CXX_HEADER),
    MISSING_CXX_HEADER("numeric", "accumulate|iota|partial_sum"),
    MISSING_CXX_HEADER("limits", "numeric_limits"),
    MISSING_CXX_HEADER("functional", "function|greater|bind"),
    MISSING_CXX_HEADER("memory", "(unique|shared)_ptr|make_(unique|shared)"),
    MISSING_CXX_HEADER("iterator", "[io]stream_iterator|back_inserter"),
    MISSING_CXX_HEADER("utility", "exchange|as_const"),
    MISSING_CXX_HEADER("tuple", "tuple|tie|make_tuple"),
    MISSING_CXX_HEADER("array", "array"),
    MISSING_CXX_HEADER("vector", "vector"),
    MISSING_CXX_HEADER("string", "string|to_string|stoi"),
    LINUX_NAME("index"),
    LINUX_NAME("link"),
    LINUX_NAME("pipe"),
    LINUX_NAME("pause"),
    {"__max", HABIT("MIN_MAX"), UNKNOWN("__m(ax|in)"), .fix = "write max for __max, and min for __min", FOR_LUOGU},
    /* These were warnings until GCC 14 and Clang 16, and Luogu builds C with GCC 15. */
    {"implicit declarations", "-Wno-implicit", "(error|warning): .*-W(error=)?implicit-(int|function-declaration)]",
     .fix = "give main and every other function a type, and #include the header of each that you call", FOR_LUOGU},
    {"mismatched types", "-Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-return-type",
     "(error|warning): .*(-W(int-conversion|incompatible-pointer-types|return-mismatch)]|return. with (a|no) value)",
     .fix = "mend the pointer or the return whose type the compiler warns of", FOR_LUOGU},
    {0}};
/* clang-format on */

bool option_may_help(const build_option *option, const char *source, const char *messages)
{
    return matches_regex(option->source_sign, source) &&
           matches_regex(option->message_sign, messages);
}

bool recipe_add_helps(build_recipe *r, const build_option *helps, const char *source,
                      const char *messages)
{
    const size_t before = r->count;
    for (; helps && helps->name && *messages; helps++) {
        bool is_new = true;
        for (size_t i = 0; i < before; i++)
            is_new &= r->items[i] != helps;
        if (is_new && option_may_help(helps, source, messages))
            APPEND(*r, helps);
    }
    return r->count > before;
}

const char *recipe_name(build_recipe r)
{
    const char *name = r.count > 0 ? r.items[0]->name : NULL;
    for (size_t i = 1; i < r.count; i++)
        name = format_string("%s, %s%s", name, i == 1 ? "with help for " : "", r.items[i]->name);
    return name;
}

const char *recipe_flags(build_recipe r)
{
    string_list flags = {0};
    for (size_t i = 0; i < r.count; i++)
        APPEND(flags, r.items[i]->flags);
    return join_strings(flags, " ");
}

const char *recipe_fixes(build_recipe r, dialect judge)
{
    string_list fixes = {0};
    for (size_t i = 0; i < r.count; i++)
        if (r.items[i]->needed[judge])
            APPEND(fixes, r.items[i]->fix);
    return join_strings(fixes, "; ");
}
