# Fails if a source below ROOT, outside bench/judge, includes a file of the judge. The one exception is the
# entry point in the table of commands.
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/bench/*.[ch] ${ROOT}/gen/*.[ch] ${ROOT}/solvers/*.[ch]
     ${ROOT}/support/*.[ch])
list(FILTER files EXCLUDE REGEX "^bench/judge/")
foreach(file IN LISTS files)
  file(STRINGS ${ROOT}/${file} includes REGEX "^[ \t]*#[ \t]*(include|embed)[ \t]*[\"<]([^\">]*/)?judge/")
  if(file STREQUAL "bench/cli/main.c")
    list(REMOVE_ITEM includes "#include \"bench/judge/entry.h\"")
  endif()
  if(includes)
    message(SEND_ERROR "${file} depends on the judge: ${includes}")
  endif()
endforeach()
