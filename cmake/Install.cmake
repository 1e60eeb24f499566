include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lift)
install(TARGETS lift lift_shared EXPORT lift)
install(FILES solvers/lift.h TYPE INCLUDE)
install(EXPORT lift NAMESPACE lift:: FILE lift-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(lift-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lift-config-version.cmake DESTINATION ${package_dir})

# Relative to the .pc file, so that the installed tree can move.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/lift.pc.in lift.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lift.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT LIFT_BUILD_BENCH)
  return()
endif()
install(TARGETS bench)
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR) # the page comes of running bench
  set(script ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
  add_custom_command(
    OUTPUT bench.1
    COMMAND ${CMAKE_COMMAND} "-DBENCH=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:bench>" -P ${script}
    DEPENDS bench ${script} cmake/bench.1.in
    VERBATIM)
  add_custom_target(man_page ALL DEPENDS bench.1)
  install(FILES ${PROJECT_BINARY_DIR}/bench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES bench/cli/completion.bash RENAME bench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Strange Lift developers")
set(CPACK_PACKAGE_VENDOR "Strange Lift")
set(CPACK_PACKAGE_DESCRIPTION "Cross-checks, times and fuzzes solvers for HDU 1548 and Luogu P1135,
finds the smallest input that breaks a solution, and writes test sets.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also runs ldconfig
if(LIFT_BUILD_JUDGE)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libarchive13) # loaded at run time, where dpkg-shlibdeps does not look
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, libc6-dev, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, bash-completion")
include(CPack)
