# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/gpubench)
set(schema ${PROJECT_BINARY_DIR}/config.schema.json)
install(TARGETS gpubench gpubench_library)
install(DIRECTORY configs DESTINATION ${data})
# Written while installing, so that it is there whichever targets were built. Without the lock, a
# second install from this build could empty the file while the first copies it.
install(CODE "file(LOCK [[${schema}.lock]])")
install(CODE "execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} [[$<TARGET_FILE:gpubench>]]
                              list --schema OUTPUT_FILE [[${schema}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${schema} DESTINATION ${data})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

install(DIRECTORY include/gpubench kernels/include/gpubench TYPE INCLUDE)
set(package ${CMAKE_INSTALL_DATADIR}/cmake/gpubench)
configure_package_config_file(cmake/gpubenchConfig.cmake.in gpubenchConfig.cmake
  INSTALL_DESTINATION ${package}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR
  NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(gpubenchConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/gpubenchConfig.cmake
              ${PROJECT_BINARY_DIR}/gpubenchConfigVersion.cmake
              cmake/gpubenchKernels.cmake DESTINATION ${package})

# Its paths start from the file itself, so that the installed folder can be moved.
foreach(folder IN ITEMS INCLUDEDIR BINDIR)
  file(RELATIVE_PATH relative_${folder} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
configure_file(cmake/gpubench.pc.in gpubench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gpubench.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The gpubench project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks and times GPU scans, reductions, sorts and your own kernels")
set(CPACK_PACKAGE_DESCRIPTION "A Vulkan benchmark that verifies every output, and its kernels as libraries.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, libegl1")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
