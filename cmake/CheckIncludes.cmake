# Each of LAYERS is DIRECTORY:ALLOWED. Fails if a file in that directory below ROOT includes a header of this
# project from a directory that the regular expression ALLOWED does not match.
foreach(layer IN LISTS LAYERS)
  string(REPLACE : ";" layer ${layer})
  list(POP_FRONT layer directory allowed)
  file(GLOB files ${ROOT}/${directory}/*.[ch])
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^ *# *include *(\"|<(bench|gen|solvers|support)/)")
    list(FILTER includes EXCLUDE REGEX "\"(${allowed})/(runtime/)?[^/]+\"")
    if(includes)
      message(SEND_ERROR "${file} reaches outside its layer: ${includes}")
    endif()
  endforeach()
endforeach()
