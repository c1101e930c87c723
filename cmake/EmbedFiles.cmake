# Run with -P. Writes OUTPUT, a C++ file whose FUNCTION gives the text of each of FILES, named
# relative to ROOT.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"support/embedded.hpp\"

const gpubench::EmbeddedFiles& gpubench::${FUNCTION}() {
  static const EmbeddedFiles files{
${entries}  };
  return files;
}
")
