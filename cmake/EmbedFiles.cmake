# Run with -P. Writes OUTPUT, a C++ file whose FUNCTION gives the text of each of FILES, named
# relative to ROOT. The texts are arrays, since MSVC limits the length of a string literal.
set(arrays "")
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(MAKE_C_IDENTIFIER "text_of_${name}" array)
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND entries
         "      {\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof ${array} - 1}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"support/embedded.hpp\"

${arrays}
const gpubench::EmbeddedFiles& gpubench::${FUNCTION}() {
  static const EmbeddedFiles files{
${entries}  };
  return files;
}
")
