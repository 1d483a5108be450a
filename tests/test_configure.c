// Building Blitsmith where a library is not the one that it was written for.
#include "support/support.h"

TEST(a_libmgba_that_does_not_compile_is_left_out) {
    succeed("mkdir -p newer/mgba/core && echo '#include_next <mgba/flags.h>' >newer/mgba/flags.h && "
            "echo '#error this version has no blip_buf' >newer/mgba/core/blip_buf.h");
    outcome result =
        shell("cmake -S '" SOURCE_DIR "' -B b -G Ninja --log-level=NOTICE -DMGBA_HEADERS=\"$PWD/newer\"");
    expect_failure(result, 0, "Playing Game Boy Advance cartridges is left out: it needs libmgba 0.10");
    assert_contains(result.err, "this version has no blip_buf");
    const char *steps = read_text("b/build.ninja");
    assert_null(strstr(steps, "blitsmith-mgba"));
    assert_null(strstr(steps, "Building hopper"));
    assert_contains(steps, "Building rocks");

    succeed("rm newer/mgba/core/blip_buf.h && cmake b");
    assert_contains(read_text("b/build.ninja"), "blitsmith-mgba");
}

RUN_TESTS(CASE(a_libmgba_that_does_not_compile_is_left_out))
