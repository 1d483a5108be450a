# Writes to OUTPUT a header that tells one version of the searches from any other, released or not.
file(GLOB_RECURSE sources ${ROOT}/src/targets/*.[ch] ${ROOT}/src/asm/*.[ch])
foreach(source IN LISTS sources)
  file(SHA1 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
file(WRITE ${OUTPUT} "#define BS_SEARCH_VERSION \"${VERSION} ${hash}\"\n")
