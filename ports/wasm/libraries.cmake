# The libraries, compiled from Debian's sources, which ports/fetch-sources has put in BLITSMITH_SOURCES.
# Their own build files would spend minutes asking Emscripten what it can do, so the answers are given here.
set(BLITSMITH_SOURCES "" CACHE PATH "What ports/fetch-sources wrote")
set(from ${BLITSMITH_SOURCES})
set(made ${PROJECT_BINARY_DIR}/libraries)
if(NOT EXISTS ${from}/zlib/zlib.h)
  message(FATAL_ERROR "Run ports/fetch-sources FOLDER, and pass -DBLITSMITH_SOURCES=FOLDER.")
endif()

# Code that is ready for threads also links without them, so one compilation serves both programs.
add_compile_options(-pthread)

file(GLOB zlib ${from}/zlib/*.c)
list(FILTER zlib EXCLUDE REGEX "/gz[^/]*$")
set(giflib dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
list(TRANSFORM giflib PREPEND ${from}/giflib/)
file(GLOB jansson ${from}/jansson/src/*.c)
set(expat xmlparse.c xmlrole.c xmltok.c)
list(TRANSFORM expat PREPEND ${from}/expat/expat/lib/)
file(GLOB zstd ${from}/libzstd/lib/common/*.c ${from}/libzstd/lib/decompress/*.c)
set(jpeg_folder ${from}/libjpeg-turbo)
file(GLOB jpeg ${jpeg_folder}/j[dimq]*.c)
list(FILTER jpeg EXCLUDE REGEX "(ext|565|-tj)\\.c$")
foreach(name jaricom jcomapi jerror jsimd_none jutils)
  list(APPEND jpeg ${jpeg_folder}/${name}.c)
endforeach()

configure_file(${from}/jansson/android/jansson_config.h ${made}/jansson_config.h COPYONLY)
file(CONFIGURE OUTPUT ${made}/expat_config.h CONTENT
     "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n#define XML_POOR_ENTROPY\n")
file(CONFIGURE OUTPUT ${made}/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
block()
  set(JPEG_LIB_VERSION 62)
  set(VERSION 2.1.5)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED 1)
  set(MEM_SRCDST_SUPPORTED 1)
  set(SIZE_T 4)
  set(INLINE inline)
  set(THREAD_LOCAL _Thread_local)
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${jpeg_folder}/${header}.in ${made}/${header})
  endforeach()
endblock()

add_library(libraries STATIC ${zlib} ${from}/libspng/spng/spng.c ${giflib} ${jansson} ${expat} ${zstd} ${jpeg})
set_target_properties(libraries PROPERTIES COMPILE_OPTIONS "-pthread;-w;-O2" C_EXTENSIONS ON)
target_compile_definitions(libraries PUBLIC SPNG_STATIC
                           PRIVATE SPNG_DISABLE_OPT ZSTD_DISABLE_ASM ZSTD_NO_INLINE NO_GETENV NO_PUTENV HAVE_STDINT_H HAVE_UNISTD_H
                                   HAVE_ATOMIC_BUILTINS)
target_include_directories(libraries SYSTEM PUBLIC ${made} ${from}/zlib ${from}/libspng/spng ${from}/giflib
                           ${from}/jansson/src ${from}/expat/expat/lib ${from}/libzstd/lib ${jpeg_folder})
set(libraries libraries)
