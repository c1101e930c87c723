# Run with -P on every build. Rewrites OUTPUT only when the commit changes.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${ROOT} OUTPUT_VARIABLE commit
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "#include \"support/embedded.hpp\"

std::string_view gpubench::tool_version() { return \"${VERSION}\"; }
std::string_view gpubench::tool_commit() { return \"${commit}\"; }
")
